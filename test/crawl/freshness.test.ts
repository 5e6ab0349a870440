import { expect, test } from 'vitest'
import { adaptive, DAYS, daily, measure, simulateSites, UNIVERSITY } from '../../bench/recrawl/simulation.ts'
import { afterVisit } from '../../lib/crawl/after-visit.ts'
import { newEntry } from '../../lib/crawl/entry.ts'
import { afterLastmod } from '../../lib/crawl/lastmod.ts'
import { DAY_MS } from '../../lib/crawl/revisit.ts'
import { seededRandom } from './random.ts'

test('over a month the schedule is fresher than a daily one, with half the requests', () => {
  const web = simulateSites(UNIVERSITY, ['none', 'last-modified', 'sitemap'], 12, seededRandom(1))
  const [fixed, ours] = [measure(web, daily), measure(web, adaptive)]
  expect(ours.fresh).toBeGreaterThan(fixed.fresh)
  expect(ours.requests).toBeLessThan(fixed.requests / 2)
})

test('a sitemap that always says "just now" is soon no longer believed', () => {
  let entry = newEntry('http://a.org/a', { depth: 2, fetchedAt: 0, dueAt: DAY_MS })
  let visits = 0
  for (let at = 1; at < DAYS * DAY_MS; at += DAY_MS / 4) {
    entry = afterLastmod(entry, at, at)
    if ((entry.dueAt as number) > at) continue
    visits++
    entry = afterVisit(entry, {
      task: entry,
      at,
      ms: 0,
      status: 304,
      sitemaps: [],
      outcome: { kind: 'unchanged' },
    })
  }
  expect(visits).toBeGreaterThan(3)
  expect(visits).toBeLessThan(12)
})
