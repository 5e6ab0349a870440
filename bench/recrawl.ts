// Thirty simulated days: how fresh the adaptive schedule keeps an index, beside a visit to every page each day.
// npm run bench -- recrawl [SEED]
import { seededRandom } from '../test/crawl/random.ts'
import {
  adaptive,
  daily,
  type Mix,
  measure,
  type Signal,
  simulateSites,
  UNIVERSITY,
} from './recrawl/simulation.ts'

const SITES = 60

// biome-ignore format: a table
const MIXES: Record<string, Mix> = {
  university: UNIVERSITY,
  documentation: [[0.01, 1], [0.04, 7], [0.15, 30], [0.8, 730]],
  news: [[0.05, 1 / 24], [0.1, 1], [0.15, 7], [0.2, 30], [0.5, 365]],
}
const SIGNALS: Record<string, Signal[]> = {
  'a third each': ['none', 'last-modified', 'sitemap'],
  none: ['none'],
  'Last-Modified': ['last-modified'],
  sitemap: ['sitemap'],
}

const random = seededRandom(Number(process.argv[2] ?? 1))
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`
console.table(
  Object.entries(MIXES).flatMap(([pages, mix]) =>
    Object.entries(SIGNALS).map(([sites, signals]) => {
      const web = simulateSites(mix, signals, SITES, random)
      const [fixed, ours] = [measure(web, daily), measure(web, adaptive)]
      const requests = percent(ours.requests / fixed.requests)
      return {
        pages,
        sites,
        'fresh, daily': percent(fixed.fresh),
        'fresh, adaptive': percent(ours.fresh),
        requests,
      }
    }),
  ),
)
