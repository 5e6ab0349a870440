import { expect, test } from 'vitest'
import { parseTypedUrl } from './typed-url.ts'

test.each([
  ['pku.edu.cn', 'http://pku.edu.cn/'],
  ['  WWW.PKU.edu.cn/News \n', 'http://www.pku.edu.cn/News'],
  ['https:// pku. edu.cn', 'https://pku.edu.cn/'],
  ['ｈｔｔｐｓ：／／ｐｋｕ。ｅｄｕ。ｃｎ／', 'https://pku.edu.cn/'],
  ['http:/pku.edu.cn', 'http://pku.edu.cn/'],
  ['<https://pku.edu.cn/a#top>', 'https://pku.edu.cn/a'],
  ['“pku.edu.cn”。', 'http://pku.edu.cn/'],
  ['（pku.edu.cn）', 'http://pku.edu.cn/'],
  ['(https://pku.edu.cn/a)', 'https://pku.edu.cn/a'],
  ['example.org/Go_(game)', 'http://example.org/Go_(game)'],
  ['北京大学.中国/招生', 'http://xn--1lq90ic7fzpc.xn--fiqs8s/%E6%8B%9B%E7%94%9F'],
  ['localhost:8000', 'http://localhost:8000/'],
  ['wiki:8080/start', 'http://wiki:8080/start'],
  ['example.org:443', 'https://example.org/'],
  ['[::1]:8000', 'http://[::1]:8000/'],
])('%j is read as %s', (typed, url) => expect(parseTypedUrl(typed)).toBe(url))

test.each([
  ['', 'not a web address'],
  ['北京大学', 'not a web address'],
  ['3.14', 'not a web address'],
  ['http://', 'not a web address'],
  ['file:///etc', 'not an http or https address'],
  ['javascript:alert(1)', 'not an http or https address'],
  ['https://me:secret@example.org/', /^(?!.*secret).*user name/],
  [`example.org/${'a'.repeat(2048)}`, 'longer than 2048'],
])('%j is refused with its cause', (typed, cause) => expect(() => parseTypedUrl(typed)).toThrow(cause))
