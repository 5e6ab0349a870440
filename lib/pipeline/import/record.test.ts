import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { parseLine } from './record.ts'

const url = 'https://example.org/a'
const parse = (line: string | object) =>
  parseLine(Buffer.from(typeof line === 'string' ? line : JSON.stringify(line)))

test('a byte-order mark, a carriage return and the case of names make no difference', () => {
  const clean = parse({ url, title: '标题', text: '正文' })
  expect(clean).toMatchObject({ url, title: '标题', text: '正文', lang: 'zh' })
  expect(parse(`\ufeff{"URL":" ${url} ","Title":"标题","TEXT":"正文","other":[1]}\r`)).toEqual(clean)
  expect(parse(' \r')).toBeUndefined()
})

test('a title or a text may be empty, null or left out, and a title may be a number', () => {
  expect(parse({ url, title: '', text: '' })).toMatchObject({ title: '', text: '' })
  expect(parse({ url, title: null, text: 'a' })).toMatchObject({ title: '', text: 'a' })
  expect(parse({ url, title: 1984 })).toMatchObject({ title: '1984', text: '' })
})

test.each([
  ['2024-03-25', '2024-03-25T00:00:00Z'],
  ['2024-03-25T08:30:00+08:00', '2024-03-25T00:30:00Z'],
  ['2024/3/25', '2024-03-25T00:00:00Z'],
  ['2024年3月25日', '2024-03-25T00:00:00Z'],
  ['Mon, 25 Mar 2024 08:30:00 GMT', '2024-03-25T08:30:00Z'],
  [20240325, '2024-03-25T00:00:00Z'],
  [1711324800, '2024-03-25T00:00:00Z'],
  [1711324800000, '2024-03-25T00:00:00Z'],
  ['1854-07-12', '1854-07-12T00:00:00Z'],
  [2024, '2024-01-01T00:00:00Z'],
])('the date %s is read', (date, iso) => {
  expect(parse({ url, text: 'a', date })).toMatchObject({ date: Date.parse(iso) })
})

test.each([
  [{ title: 'a' }, '"url" is missing'],
  [{ url: 'example.org/a', text: 'a' }, 'whole address'],
  [{ url: 'javascript:alert(1)', text: 'a' }, 'whole address'],
  [{ url: `${url}\nb`, text: 'a' }, 'whole address'],
  [{ url: url + '长'.repeat(900), text: 'a' }, 'longer than 2600 bytes'],
  [{ url }, 'Both "title" and "text" are missing'],
  [{ url, title: 'a', content: 'b' }, 'rename "content"'],
  [{ url, text: ['a'] }, '"text" must be a string'],
  [{ url, title: 'a'.repeat(100_001) }, '"title" is longer than 100,000'],
  [{ url, text: 'a', date: '03/05/2024' }, 'not one clear date'],
  [{ url, text: 'a', date: '2024-02-30' }, 'not one clear date'],
  [[{ url }], 'starts an array'],
  ['{"url": ', 'not valid JSON'],
  ['WARC/1.1', 'web archive'],
  ['url,title', 'not a JSON object'],
])('a bad line is refused with its cause (%#)', (line, cause) => {
  expect(parse(line)).toContain(cause)
})

test('a line in another encoding is refused rather than garbled', () => {
  const gbk = Buffer.concat([
    Buffer.from(`{"url":"${url}","text":"`),
    Buffer.of(0xd6, 0xd0, 0xce, 0xc4),
    Buffer.from('"}'),
  ])
  expect(parseLine(gbk)).toContain('UTF-8')
})

test('gzipped data is refused as such', () => {
  expect(parseLine(gzipSync('{}'))).toContain('gzipped')
})
