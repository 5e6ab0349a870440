import { openSearcher, type Searcher, type SegmentSource } from 'lanshan/engine'
import { type Query, type QueryClass, readQueries } from './workload.ts'

/** As in Lucene's driver. */
const WARM_UP_MS = 10_000
const TIMED_PASSES = 10

export interface Timed {
  withHits: number
  /** Mean microseconds a query: in the one pass after the warm-up on other queries, and in the best later pass. */
  first: number
  best: number
}

export type TimedClasses = Partial<Record<QueryClass, Timed>>

function pass(searcher: Searcher, queries: readonly Query[]): { micros: number; withHits: number } {
  let withHits = 0
  const started = performance.now()
  for (const { text, operator } of queries) {
    if (searcher.top(text, { limit: 10, operator }).hits.length > 0) withHits++
  }
  return { micros: (1000 * (performance.now() - started)) / queries.length, withHits }
}

function warmUp(searcher: Searcher, classes: Map<QueryClass, Query[]>, ms: number): void {
  for (const end = performance.now() + ms; performance.now() < end; ) {
    for (const queries of classes.values()) pass(searcher, queries)
  }
}

interface ClassesRequest {
  sources: (string | SegmentSource)[]
  queries: string
  otherQueries: string
  prefix?: string
}

export async function timeClasses(request: ClassesRequest): Promise<TimedClasses> {
  const searcher = await openSearcher(request.sources)
  const classes = readQueries(request.queries, request.prefix)
  warmUp(searcher, readQueries(request.otherQueries, request.prefix), WARM_UP_MS / 2)
  const rows = [...classes].map(([kind, queries]) => {
    const { micros, withHits } = pass(searcher, queries)
    return { kind, queries, timed: { withHits, first: micros, best: Number.POSITIVE_INFINITY } }
  })
  warmUp(searcher, classes, WARM_UP_MS / 2)
  for (let count = 0; count < TIMED_PASSES; count++) {
    for (const { queries, timed } of rows) timed.best = Math.min(timed.best, pass(searcher, queries).micros)
  }
  return Object.fromEntries(rows.map(({ kind, timed }) => [kind, timed]))
}

export interface TimedMix {
  openMs: number
  /** Milliseconds, ascending, of each query: when it is first asked, and when asked again. */
  first: number[]
  again: number[]
  peakMemory: number
}

/** All classes of all the files, interleaved. */
function mixOf(paths: readonly string[]): Query[] {
  const lists = paths.flatMap((path) => [...readQueries(path).values()])
  return lists[0].flatMap((_, index) => lists.map((list) => list[index]))
}

interface MixRequest {
  path: string
  queries: string[]
  otherQueries: string[]
  cacheBytes?: number
}

export async function timeMix({ path, queries, otherQueries, cacheBytes }: MixRequest): Promise<TimedMix> {
  const started = performance.now()
  const searcher = await openSearcher([path], { cacheBytes })
  const openMs = performance.now() - started
  const timeEach = (paths: string[]): number[] =>
    mixOf(paths)
      .map((query) => pass(searcher, [query]).micros / 1000)
      .sort((a, b) => a - b)
  timeEach(otherQueries)
  const [first, again] = [timeEach(queries), timeEach(queries)]
  return { openMs, first, again, peakMemory: 1024 * process.resourceUsage().maxRSS }
}
