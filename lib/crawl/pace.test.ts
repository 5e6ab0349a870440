import { expect, test } from 'vitest'
import { paceFor, pauseAfter, retryAfterMs } from './pace.ts'
import type { Seed } from './seed.ts'

const wish = (delayMs: number | null, connections: number | null = null) => ({ delayMs, connections }) as Seed

test('a public host gets one request at a time, the default pause, and a longer one when it is slow', () => {
  const pace = paceFor('example.org', [wish(null)], 500)
  expect(pace.connections).toBe(1)
  expect([20, 2000, 100_000].map((tookMs) => pauseAfter(pace, tookMs))).toEqual([500, 4000, 30_000])
})

test("a seed's own pace holds until a more careful seed or Crawl-delay overrules it", () => {
  const fast = wish(0, 8)
  expect(paceFor('example.org', [fast], 500)).toMatchObject({ delayMs: 0, connections: 8 })
  expect(paceFor('example.org', [fast, wish(null)], 500)).toMatchObject({ delayMs: 500, connections: 1 })
  expect(paceFor('localhost', [fast], 500, 3000)).toMatchObject({ delayMs: 3000, connections: 1 })
})

test('Retry-After is read as seconds or as a date', () => {
  const now = Date.UTC(2025, 0, 1)
  const headers = ['120', 'Wed, 01 Jan 2025 00:01:00 GMT', 'soon', '-5', '99999999']
  expect(headers.map((header) => retryAfterMs(header, now))).toEqual([
    120_000,
    60_000,
    undefined,
    undefined,
    604_800_000,
  ])
})
