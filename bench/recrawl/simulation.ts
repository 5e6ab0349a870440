import { afterVisit } from '../../lib/crawl/after-visit.ts'
import { type Entry, newEntry } from '../../lib/crawl/entry.ts'
import { afterLastmod } from '../../lib/crawl/lastmod.ts'
import type { Outcome, PageOutcome } from '../../lib/crawl/outcome.ts'
import { DAY_MS } from '../../lib/crawl/revisit.ts'

export const DAYS = 30
const START = Date.UTC(2026, 0, 1)
const END = START + DAYS * DAY_MS
const SITE_PAGES = 200

/** Shares of pages by their mean days between changes. Each page's own mean lies within a factor of two of it. */
export type Mix = [share: number, days: number][]

// biome-ignore format: a table
export const UNIVERSITY: Mix = [[0.02, 1 / 24], [0.05, 1], [0.08, 7], [0.15, 30], [0.7, 365]]

/** What a site says of its pages' changes. A site with a sitemap sends `Last-Modified` too. */
export type Signal = 'none' | 'last-modified' | 'sitemap'

export interface Site {
  signal: Signal
  /** For each page, the times of its changes, from the last one before the start. */
  pages: number[][]
}

export interface Result {
  /** The share of the time for which the index's copy of a page is the current one. */
  fresh: number
  /** A page a day, with sitemaps and requests answered 304 counted. */
  requests: number
}

/** Changes come at random moments (a Poisson process), the hardest kind to foresee. */
export function simulateSites(mix: Mix, signals: Signal[], count: number, random: () => number): Site[] {
  function changes(): number[] {
    let kind = 0
    for (let left = random() - mix[0][0]; left > 0 && kind < mix.length - 1; left -= mix[kind][0]) kind++
    const [, days] = mix[kind]
    const mean = days * 2 ** (2 * random() - 1) * DAY_MS
    const gap = (): number => -Math.log(1 - random()) * mean
    const times = [START - gap()]
    for (let time = START + gap(); time < END; time += gap()) times.push(time)
    return times
  }
  return Array.from({ length: count }, (_, at) => ({
    signal: signals[at % signals.length],
    pages: Array.from({ length: SITE_PAGES }, changes),
  }))
}

/** For each page of a site, and perhaps for its sitemap, the visits from the first to one past the end. */
export type Policy = (site: Site) => number[][]

export const daily: Policy = ({ pages }) =>
  pages.map(() => Array.from({ length: DAYS + 1 }, (_, day) => START + day * DAY_MS))

/** The crawler's own rules, on a simulated clock. */
export const adaptive: Policy = ({ signal, pages }) => {
  const dated = signal !== 'none'
  if (signal !== 'sitemap') return pages.map((changes) => visitsTo('page', changes, dated, []))
  const readings = visitsTo(
    'sitemap',
    pages.flat().sort((a, b) => a - b),
    dated,
    [],
  )
  return [...pages.map((changes) => visitsTo('page', changes, dated, readings)), readings]
}

function visitsTo(kind: Entry['kind'], changes: number[], dated: boolean, readings: number[]): number[] {
  let version = 0
  function versionAt(time: number): number {
    while (changes[version + 1] <= time) version++
    return changes[version]
  }
  let entry = newEntry('http://site.test/page', { kind, depth: 2, dueAt: START })
  const visits: number[] = []
  for (let reading = 0; ; ) {
    const at = entry.dueAt as number
    if (readings[reading] <= Math.min(at, END)) {
      entry = afterLastmod(entry, versionAt(readings[reading]), readings[reading++])
      continue
    }
    visits.push(at)
    if (at >= END) return visits
    const digest = versionAt(at)
    const content = { digest, etag: null, lastModified: dated ? new Date(digest).toUTCString() : null }
    const outcome: Outcome =
      kind === 'sitemap'
        ? { ...content, kind: 'listing', entries: [] }
        : ({ ...content, kind: 'page', indexable: true, reason: 'ok' } as PageOutcome)
    entry = afterVisit(entry, { task: entry, at, ms: 0, status: 200, outcome, sitemaps: [] })
  }
}

export function measure(sites: Site[], policy: Policy): Result {
  let freshMs = 0
  let requests = 0
  for (const site of sites) {
    for (const [page, visits] of policy(site).entries()) {
      for (let at = 1; at < visits.length; at++) {
        const [from, to] = [visits[at - 1], Math.min(visits[at], END)]
        // A visit that falls past the end is paid for in proportion.
        requests += (to - from) / (visits[at] - from)
        const changes = site.pages[page]
        if (changes) freshMs += Math.min(changes.find((change) => change > from) ?? END, to) - from
      }
    }
  }
  const pageDays = sites.length * SITE_PAGES * DAYS
  return { fresh: freshMs / DAY_MS / pageDays, requests: requests / pageDays }
}
