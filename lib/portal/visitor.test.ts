import { expect, test } from 'vitest'
import { networkOf, visitorTag } from './visitor.ts'

test.each([
  ['203.0.113.7', '::ffff:203.0.113.7'],
  ['203.0.113.7', '203.0.113.7:50412'],
  ['2001:db8:0:1::1', '[2001:db8:0:1:aaaa::2]:443'],
  ['127.0.0.1', '::1'],
])('%s and %s are one visitor', (a, b) => expect(networkOf(a)).toBe(networkOf(b)))

test('neighbouring addresses and subscribers are different visitors', () => {
  const addresses = ['203.0.113.7', '203.0.113.8', '2001:db8:0:1::1', '2001:db8:0:2::1', '127.0.0.1', 'x']
  expect(new Set(addresses.map(networkOf)).size).toBe(addresses.length)
})

test("a visitor's tag holds for one query and one key", () => {
  const tag = visitorTag('key', '203.0.113.7', '北京')
  expect(visitorTag('key', '203.0.113.7', '北京')).toBe(tag)
  expect(visitorTag('key', '203.0.113.7', '上海')).not.toBe(tag)
  expect(visitorTag('other', '203.0.113.7', '北京')).not.toBe(tag)
})
