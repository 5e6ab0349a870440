import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises'
import type { Searcher } from '../../query/searcher.ts'
import { Completions } from './completions.ts'

/** A page's title counts as much as being a keyword of two pages. */
const TITLE_WEIGHT = 2
/** The longest that reading a segment keeps a search waiting. */
const SLICE_MS = 1
/** Suggestions wait this long for a new segment, which is enough for a commit's; a merge's is read behind them. */
const PATIENCE_MS = 100
/** They wait longer the first time, when there is nothing else to answer from. */
const FIRST_PATIENCE_MS = 5000

/** Nobody types the "6.2." of a chapter's title. */
const NUMBERING = /^(?:[A-Z]?[\d.]*\.\d+\.?|\d+\.)\s+/

/** The titles and keywords of each segment. They are read on demand, once, in slices between searches. */
export class SegmentCompletions {
  private readonly tables = new Map<string, Completions>()
  private reading?: Promise<unknown>

  constructor(private readonly searcher: Searcher) {}

  async current(): Promise<Iterable<Completions>> {
    if (!this.reading && this.searcher.paths.some((path) => !this.tables.has(path))) {
      const patience = this.tables.size === 0 ? FIRST_PATIENCE_MS : PATIENCE_MS
      const read = this.catchUp().finally(() => {
        this.reading = undefined
      })
      this.reading = Promise.race([read, delay(patience, undefined, { ref: false })])
    }
    await this.reading
    return this.tables.values()
  }

  /** Segments that were merged away go on answering until their successor has been read. */
  private async catchUp(): Promise<void> {
    for (;;) {
      const path = this.searcher.paths.findLast((one) => !this.tables.has(one))
      if (path === undefined) break
      const table = new Completions(path)
      let sliceEnd = performance.now() + SLICE_MS
      for (const _ of this.fill(table, path)) {
        if (performance.now() < sliceEnd) continue
        await nextTurn()
        if (!this.searcher.paths.includes(path)) break
        sliceEnd = performance.now() + SLICE_MS
      }
      if (this.searcher.paths.includes(path)) this.tables.set(path, table)
    }
    const { paths } = this.searcher
    for (const path of this.tables.keys()) if (!paths.includes(path)) this.tables.delete(path)
  }

  private *fill(table: Completions, path: string): Generator<void> {
    for (const { place, title, keywords } of this.searcher.headings(path)) {
      table.add(title.replace(NUMBERING, '').trim(), TITLE_WEIGHT, place)
      for (const keyword of keywords) table.add(keyword, 1, place)
      yield
    }
    yield* table.shelve()
  }
}
