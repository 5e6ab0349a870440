import { expect, test } from 'vitest'
import { bytes, readableUrl } from './format.ts'

test.each([
  ['http://www.北京大学.中国/新闻/', 'http://www.北京大学.中国/新闻/'],
  ['http://example.org/xn--fiq228c', 'http://example.org/xn--fiq228c'],
  ['http://example.org/%BA%E9', 'http://example.org/%BA%E9'],
  ['http://example.org/\u202egpj.exe', 'http://example.org/ gpj.exe'],
])('the stored form of %s is shown as people read it', (typed, shown) => {
  expect(readableUrl(new URL(typed).href)).toBe(shown)
})

test('a label that is not Punycode is shown as it is', () => {
  expect(readableUrl('http://xn--99999999999.org/')).toBe('http://xn--99999999999.org/')
})

test('sizes have three digits and a unit', () => {
  expect([0, 999, 1000, 7_466_086].map(bytes)).toEqual(['0 B', '999 B', '1 KB', '7.47 MB'])
})
