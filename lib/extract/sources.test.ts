import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { tempFolder } from '../../test/harness/folder.ts'
import { readFolder } from './sources.ts'
import { readWarc } from './warc.ts'

async function summary(source) {
  const found = []
  for await (const { url, page, error } of source) found.push([url, page?.text ?? error])
  return found
}

function record(type, url, ...parts) {
  const block = Buffer.concat(parts.map((part) => Buffer.from(part)))
  const head = `WARC/1.0\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\nContent-Length: ${block.length}\r\n\r\n`
  return Buffer.concat([Buffer.from(head), block, Buffer.from('\r\n\r\n')])
}

const response = (url, headers, body, status = 200) =>
  record(
    'response',
    url,
    [`HTTP/1.1 ${status} X`, 'Content-Type: text/html', ...headers, '', ''].join('\r\n'),
    body,
  )

const RECORDS = [
  record('request', 'http://a.test/', 'GET / HTTP/1.1\r\n\r\n'),
  response('<http://a.test/>', ['Set-Cookie: name=中文'], '<p>首页'),
  response('http://a.test/gone', [], '<p>Not found', 404),
  response('http://a.test/private', ['X-Robots-Tag: noindex'], '<p>Private'),
  response('http://a.test/chunks', ['Transfer-Encoding: chunked'], '5\r\n<p>In\r\n7\r\n chunks\r\n0\r\n\r\n'),
  response('http://a.test/gzip', ['Content-Encoding: gzip'], gzipSync('<p>Gzip')),
  response('http://a.test/br', ['Content-Encoding: br'], brotliCompressSync('<p>Brotli')),
  response('http://a.test/last', [], '<p>The last page of all'),
]
const PAGES = [
  ['http://a.test/', '首页'],
  ['http://a.test/chunks', 'In chunks'],
  ['http://a.test/gzip', 'Gzip'],
  ['http://a.test/br', 'Brotli'],
  ['http://a.test/last', 'The last page of all'],
]

async function readArchive(bytes) {
  const path = join(tempFolder(), 'crawl.warc')
  writeFileSync(path, bytes)
  return summary(readWarc(path))
}

test.each([
  ['plain', Buffer.concat(RECORDS)],
  ['gzipped whole', gzipSync(Buffer.concat(RECORDS))],
  ['gzipped by record', Buffer.concat(RECORDS.map((bytes) => gzipSync(bytes)))],
])('a WARC file, %s, gives its indexable pages', async (_, bytes) => {
  expect(await readArchive(bytes)).toEqual(PAGES)
})

test('a WARC file that is cut short gives the whole pages and says so', async () => {
  const found = await readArchive(Buffer.concat(RECORDS).subarray(0, -12))
  expect(found).toEqual([
    ...PAGES.slice(0, -1),
    ['http://a.test/last', expect.stringContaining('ends in the middle')],
  ])
})

test('a gzipped WARC file that is cut short gives the whole pages and says so', async () => {
  const found = await readArchive(Buffer.concat(RECORDS.map((bytes) => gzipSync(bytes))).subarray(0, -60))
  expect(found.slice(0, 4)).toEqual(PAGES.slice(0, 4))
  expect(found.at(-1)[1]).toMatch(/damaged|ends in the middle|unexpected end/)
})

test('a file that is not a WARC file is reported', async () => {
  expect(await readArchive('hello\nworld\n')).toEqual([
    [expect.any(String), expect.stringContaining('WARC/')],
  ])
})

test('a folder gives its documents once each, reports the broken and passes over the rest', async () => {
  const folder = tempFolder()
  mkdirSync(join(folder, '通知'))
  const files = {
    '通知/a #1.HTM': '<p>放假',
    'b.txt': 'Notes',
    'c.pdf': '',
    'd.png': 'x',
    '.e.txt': 'x',
    '~$f.docx': 'x',
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
  symlinkSync(folder, join(folder, 'loop'))
  expect(await summary(readFolder(folder, 'https://a.test/files'))).toEqual([
    ['https://a.test/files/b.txt', 'Notes'],
    ['https://a.test/files/c.pdf', 'The file is damaged: it is empty.'],
    ['https://a.test/files/%E9%80%9A%E7%9F%A5/a%20%231.HTM', '放假'],
  ])
})

// Other systems refuse to make such a name.
test.runIf(process.platform === 'linux')('a file whose name is not UTF-8 is reported as such', async () => {
  const folder = tempFolder()
  writeFileSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from('\xba\xe9.txt', 'latin1')]), 'Notes')
  expect(await summary(readFolder(folder))).toEqual([
    [expect.any(String), expect.stringContaining('not in UTF-8')],
  ])
})
