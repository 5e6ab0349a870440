import { expect, test } from 'vitest'
import { readSeedList } from './seed-list.ts'

const URLS = ['https://a.example.org/x,y', 'http://b.example.org/']
const [A, B] = ['https://a.example.org/x,y', 'b.example.org']
const read = (file: string | Buffer) => readSeedList(Buffer.from(file))

test.each<[string, string | Buffer]>([
  ['a line each', `${A}\n${B}`],
  ['a byte-order mark, CRLF, empty rows and a comment', `\ufeff${A}\r\n\r\n# later\r\n ${B} \r\n`],
  ['one line', `${A}，${B}`],
  ['numbered lines with names', `1. 甲 ${A}\n2. 乙 ${B}`],
  ['a title above a header', `站点清单,,\n,,\n名称,网址,备注\nNode.js,"${A}",\n乙,${B},见 c.example.org`],
  ['semicolons', `name;URL\nfirst;${A}\nsecond;${B}`],
  ["Excel's separator line", `sep=;\nname;URL\nfirst;${A}\nsecond;${B}`],
  ['tabs and no header', `甲\t${A}\n乙\t${B}`],
  ['UTF-16', Buffer.from(`\ufeff名称\t网址\r\n甲\t${A}\r\n乙\t${B}`, 'utf16le')],
  ['GBK', Buffer.from(`\xc3\xfb\xb3\xc6,\xcd\xf8\xd6\xb7\n\xbc\xd7,"${A}"\n\xd2\xd2,${B}`, 'latin1')],
])('a list with %s gives its addresses', (_, file) =>
  expect(read(file)).toEqual({ urls: URLS, rejected: [] }),
)

test('a bad row is named by its line, and the rest are kept', () => {
  expect(read(`url\n${A}\n\nnonsense\nftp://c.example.org\n${B}`)).toMatchObject({
    urls: URLS,
    rejected: [{ line: 4 }, { line: 5 }],
  })
})

test.each([
  ['', 'no web address'],
  ['PK\x03\x04\0\0', 'Save the sheet as CSV'],
  ['a.example.org\n'.repeat(11_000), '10000 lines at most'],
])('a file that is empty, a workbook or too long is refused (%#)', (file, cause) =>
  expect(() => read(file)).toThrow(cause),
)
