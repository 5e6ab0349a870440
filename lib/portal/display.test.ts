import { expect, test } from 'vitest'
import { linkable, printable, readableAddress, runsOf } from './display.ts'
import { markup } from './markup.ts'

test('unprintable characters become spaces and everything else keeps its offset', () => {
  expect(printable('a\0\x1b\x85\u202e\ud800b\n𠮷\uffff')).toBe('a     b\n𠮷 ')
})

test.each(['javascript:alert(1)', ' JaVa\tScript:alert(1)', 'data:text/html,x', 'file:///a', '//host/a', ''])(
  'no link leads to %j',
  (url) => expect(linkable(url)).toBeUndefined(),
)

test('an address shows its Chinese, unless that is escaped in a legacy charset', () => {
  expect(readableAddress('https://a.cn/%E5%8C%97%E4%BA%AC')).toEqual({ host: 'a.cn', path: '/北京' })
  expect(readableAddress('https://user:secret@a.cn/%B1%B1')).toEqual({ host: 'a.cn', path: '/%B1%B1' })
  expect(readableAddress('https://a.cn/%E2%80%AEfdp.exe').path).toBe('/ fdp.exe')
})

test('runs cover the text and mark the highlights, at its edges too', () => {
  const runs = runsOf('北京的大学', [
    [0, 2],
    [3, 5],
  ])
  expect(runs.map(({ text, marked }) => (marked ? `[${text}]` : text)).join('')).toBe('[北京]的[大学]')
})

test('a template escapes strings and keeps nested templates', () => {
  const items = ['<b>', '"&\0'].map((text) => markup`<i>${text}</i>`)
  expect(markup`<p>${items}</p>`.source).toBe('<p><i>&lt;b&gt;</i><i>&quot;&amp; </i></p>')
})
