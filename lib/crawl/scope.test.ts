import fc from 'fast-check'
import { expect, test } from 'vitest'
import { followsRedirect, headersFor, inScope, matchesPattern } from './scope.ts'
import type { Seed } from './seed.ts'
import { SeedSet } from './seed-set.ts'

const seed = (url: string, fields: Partial<Seed> = {}): Seed => ({
  ...{ id: 1, url, landings: [], scope: 'path', depth: 1, include: [], exclude: [] },
  ...{ pageLimit: 10, delayMs: null, connections: null, headers: {}, paused: false, ...fields },
})

test.each<[Seed['scope'], string, string, boolean]>([
  ['path', 'http://a.org/docs/index.html', 'https://www.a.org/docs/x', true],
  ['path', 'http://a.org/docs', 'http://a.org/docs/x', true],
  ['path', 'http://a.org/docs', 'http://a.org/docs2/x', false],
  ['path', 'http://a.org/3.11', 'http://a.org/3.12/', false],
  ['path', 'http://a.org/zh/index', 'http://a.org/zh/news', true],
  ['path', 'http://a.org/zh/index', 'http://a.org/en/news', false],
  ['path', 'http://a.org/blog/feed/', 'http://a.org/blog/2024/a', true],
  ['path', 'http://a.org/reindex', 'http://a.org/news', false],
  ['host', 'http://a.org/docs/', 'http://a.org/news', true],
  ['host', 'http://a.org/', 'http://a.org:8080/', false],
  ['host', 'http://a.org/', 'http://lib.a.org/', false],
  ['domain', 'http://www.a.org/', 'http://lib.a.org/', true],
  ['domain', 'http://a.org/', 'http://aa.org/', false],
])('the %s scope of %s, asked about %s, says %s', (scope, start, url, covered) => {
  expect(inScope(url, seed(start, { scope }))).toBe(covered)
})

test('a URL belongs to the narrowest seed, and to an outward one only within its depth', () => {
  const outward = seed('http://a.org/', { scope: 'outward', depth: 2 })
  const seeds = new SeedSet([
    seed('http://a.org/', { id: 2, scope: 'domain' }),
    outward,
    seed('http://a.org/x/', { id: 3 }),
  ])
  const owners = ['http://a.org/x/1', 'http://a.org/y', 'http://b.a.org/'].map(
    (url) => seeds.place(url)?.seed.id,
  )
  expect(owners).toEqual([3, 1, 2])
  expect(seeds.place('http://b.org/', { seed: outward, hops: 2 })?.hops).toBe(2)
  expect(seeds.place('http://b.org/', { seed: outward, hops: 3 })).toBeUndefined()
})

test('the scope follows its start page within its domain, and to a stranger only for good', () => {
  const start = seed('http://a.org/')
  expect(followsRedirect(start, start.url, 'https://www.a.org/', false)).toBe(true)
  expect(followsRedirect(start, start.url, 'https://login.b.org/', false)).toBe(false)
  expect(followsRedirect(start, start.url, 'https://b.org/', true)).toBe(true)
  expect(followsRedirect(start, 'http://a.org/go', 'https://b.org/', true)).toBe(false)
})

test('headers go neither to a subdomain, nor to where the site has moved, nor in the clear', () => {
  const secret = seed('https://a.org/', {
    scope: 'domain',
    headers: { key: '1' },
    landings: ['https://b.org/'],
  })
  const urls = ['https://a.org/x', 'https://lib.a.org/', 'https://b.org/', 'http://a.org/']
  expect(urls.map((url) => headersFor(url, secret))).toEqual([{ key: '1' }, {}, {}, {}])
})

test('patterns match as the regular expression that they stand for', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[ab/]{0,8}$/), fc.stringMatching(/^[ab/*]{1,5}\$?$/), (url, pattern) => {
      expect(matchesPattern(url, pattern)).toBe(new RegExp(pattern.replaceAll('*', '.*')).test(url))
    }),
    { seed: 1, numRuns: 2000 },
  )
})
