import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { committedIndex } from '../../lib/pipeline/live-searcher.ts'
import { testContext, testEnvironment } from '../harness/context.ts'
import { tempFolder } from '../harness/folder.ts'
import { runCli } from '../harness/product.ts'
import { flipByte, jsonLines, searchable, urlOf } from './rig.ts'

function file(name: string, content: string | Buffer): string {
  const path = join(tempFolder(), name)
  writeFileSync(path, content)
  return path
}

async function found(env: Record<string, string>): Promise<string[]> {
  return searchable((await committedIndex(await testContext(env))).searcher)
}

test('import takes JSON Lines, WARC and folders, and names each bad line', async () => {
  const env = await testEnvironment()
  const html = (text: string) => `<title>lantern</title><p>${text}</p>`
  const response = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n${html('archived')}`
  const record = `WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: ${urlOf(3)}\r\nContent-Type: application/http\r\nContent-Length: ${response.length}\r\n\r\n${response}\r\n\r\n`
  const folder = tempFolder()
  mkdirSync(join(folder, 'a'))
  writeFileSync(join(folder, 'a/b.html'), html('filed'))
  const plain = file('plain.jsonl', `${jsonLines([1], 'plain')}\r\n{"title":"x"}\r\n`)
  const paths = [
    plain,
    file('packed.jsonl.gz', gzipSync(jsonLines([2], 'packed'))),
    file('a.warc.gz', gzipSync(record)),
  ]

  const result = await runCli(
    ['import', ...paths, folder, file('c.html', html('alone')), '--base-url', urlOf('docs')],
    env,
  )
  expect(result).toEqual({
    code: 0,
    stdout: 'Pages imported: 5. Rejected: 1.\n',
    stderr: `${plain}, line 2: "url" is missing.\n`,
  })
  expect(await found(env)).toEqual(
    ['1 plain', '2 packed', '3 archived', 'docs/a/b.html filed', 'docs/c.html alone'].map(urlOf),
  )
})

test('JSON Lines in a folder are imported, and so is a gzipped page by itself', async () => {
  const env = await testEnvironment()
  const folder = tempFolder()
  writeFileSync(join(folder, 'part-1.jsonl'), jsonLines([1], 'plain'))
  writeFileSync(join(folder, 'part-2.ndjson.gz'), gzipSync(jsonLines([2], 'packed')))
  writeFileSync(join(folder, 'settings.json'), '{}')
  const single = file('a.html.gz', gzipSync('<title>lantern</title><p>alone'))
  expect(await runCli(['import', folder, single], env)).toEqual({
    code: 0,
    stdout: 'Pages imported: 3.\n',
    stderr: '',
  })
})

test('a file has one address, whether it is imported alone or with its folder, and an empty one has none', async () => {
  const env = await testEnvironment()
  const path = file('a.html', '<title>lantern</title><p>twice')
  writeFileSync(join(dirname(path), 'b.html'), '')
  const { stderr } = await runCli(['import', path, dirname(path), '--base-url', 'https://a.test/手册'], env)
  expect(stderr).toMatch(/b\.html: It has no text/)
  expect(await found(env)).toHaveLength(1)
})

test('a gzip file that breaks off fails by name, and its pages so far are searchable', async () => {
  const env = await testEnvironment()
  const path = file('cut.jsonl.gz', gzipSync(`${jsonLines([1, 2], 'kept')}\n`).subarray(0, -6))
  expect(await runCli(['import', path], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${path} is not a whole gzip`),
  })
  expect(await found(env)).toHaveLength(2)
})

test('a missing file stops the import before anything is stored, and a file without pages fails', async () => {
  const env = await testEnvironment()
  const missing = await runCli(['import', file('a.jsonl', jsonLines([1], 'a')), 'nowhere.jsonl'], env)
  expect(missing).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nowhere.jsonl: There is no such file'),
  })
  expect(await runCli(['import', file('a.json', '[]')], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('array'),
  })
  expect(await found(env)).toEqual([])
})

test('check names a damaged segment and fails, and passes after reindex', async () => {
  const env = await testEnvironment()
  await runCli(['import', file('a.jsonl', jsonLines([1, 2], 'a'))], env)
  const folder = join(env.LANSHAN_DATA, 'segments')
  const [name] = readdirSync(folder)
  flipByte(join(folder, name))
  expect(await runCli(['check'], env)).toMatchObject({ code: 1, stdout: expect.stringContaining(name) })
  expect(await runCli(['reindex'], env)).toMatchObject({ code: 0 })
  const { stdout } = await runCli(['check', '--json'], env)
  expect(JSON.parse(stdout)).toEqual({ ok: true, documents: 2, segments: 1, problems: [] })
})
