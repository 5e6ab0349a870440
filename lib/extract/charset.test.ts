import { expect, test } from 'vitest'
import { decode } from './charset.ts'

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)))
const GBK = Buffer.from('d6d0cec4', 'hex')
/** 我们的图书馆在这个学期每天都开放，大家可以来看书。 */
const GBK_PROSE = Buffer.from(
  'ced2c3c7b5c4cdbccae9b9ddd4dad5e2b8f6d1a7c6dac3bfccecb6bcbfaab7c5a3acb4f3bcd2bfc9d2d4c0b4bfb4cae9a1a3',
  'hex',
)

test.each([
  ['a header', bytes('<meta charset="utf-8">', GBK), 'text/html; Charset="GB2312"'],
  ['a declaration', bytes('<meta charset="gb2312">', GBK), 'text/html'],
  [
    'a late declaration',
    bytes(`<!--${' '.repeat(5000)}--><meta charset=gbk>`, GBK),
    'text/html; charset=nonsense',
  ],
  ['a byte order mark', bytes('\ufeff中文'), 'text/html; charset=gbk'],
  ['a UTF-16 byte order mark', Buffer.from('\ufeff中文', 'utf16le'), undefined],
  ['the bytes of a page that says nothing', bytes('中文'), 'text/html'],
  ['the bytes of a file saved again as UTF-8', bytes('<meta charset="gb2312">中文'), undefined],
])('the encoding is taken from %s', (_, page, contentType) => {
  expect(decode(page, contentType).text).toMatch(/(?:^|>)中文$/)
})

test('undeclared GBK is recognised, even a word of it among English', () => {
  expect(decode(bytes('<p>This is the word ', GBK), 'text/html').text).toBe('<p>This is the word 中文')
  expect(decode(GBK_PROSE, 'text/plain', false).text).toBe(
    '我们的图书馆在这个学期每天都开放，大家可以来看书。',
  )
})
