import type { Context } from '../runtime/context.ts'
import { type Batch, emptyBatch, type LoggedSearch, writeBatch } from './log-batch.ts'
import { normaliseQuery } from './showable.ts'
import { visitorTag } from './visitor.ts'

const FLUSH_MS = 1000
/** While Postgres is down, this many searches and as many clicks wait in memory; later ones go uncounted. */
const MAX_WAITING = 50_000
/** Enough to recognise a query in the statistics. */
const MAX_LOGGED_LENGTH = 200

/** Counts searches, clicks and promotions in memory and writes them once a second, so that no search waits. */
export class SearchLog {
  private batch = emptyBatch()
  private timer?: NodeJS.Timeout
  private writing = Promise.resolve()
  private failing = false
  private readonly key: string

  constructor(private readonly context: Context) {
    // The one secret that every web replica has and that no table or backup holds.
    this.key = new URL(context.databaseUrl).password
  }

  search(query: string, network: string, outcome: Omit<LoggedSearch, 'at' | 'query' | 'visitor'>): void {
    if (this.batch.searches.length >= MAX_WAITING) return
    this.batch.searches.push({ at: Date.now(), ...this.tagged(query, network), ...outcome })
    this.schedule()
  }

  /** Credited to the same visitor's latest search for this query, whichever page of it was open. */
  click(query: string, network: string): void {
    if (this.batch.clicks.length >= MAX_WAITING) return
    this.batch.clicks.push({ at: Date.now(), ...this.tagged(query, network) })
    this.schedule()
  }

  promotion(id: number, event: 'views' | 'clicks'): void {
    const counts = this.batch.promotions.get(id) ?? { id, views: 0, clicks: 0 }
    counts[event]++
    this.batch.promotions.set(id, counts)
    this.schedule()
  }

  /** Resolves once all that was recorded is written, or put back for the next attempt. */
  flush(): Promise<void> {
    this.writing = this.writing.then(() => this.write())
    return this.writing
  }

  private tagged(typed: string, network: string): { query: string; visitor: number } {
    const query = normaliseQuery(typed).slice(0, MAX_LOGGED_LENGTH).toWellFormed()
    return { query, visitor: visitorTag(this.key, network, query) }
  }

  private schedule(): void {
    if (this.context.signal.aborted) return
    this.timer ??= setTimeout(() => this.flush(), FLUSH_MS).unref()
  }

  private async write(): Promise<void> {
    const { batch } = this
    this.batch = emptyBatch()
    clearTimeout(this.timer)
    this.timer = undefined
    try {
      await writeBatch(this.context.sql, batch)
      this.failing = false
    } catch (error) {
      // Only the message: the driver's error carries the queries.
      if (!this.failing) this.context.log.warn(`The search log waits in memory: ${(error as Error).message}`)
      this.failing = true
      this.putBack(batch)
    }
  }

  private putBack({ searches, clicks, promotions }: Batch): void {
    this.batch.searches = searches.concat(this.batch.searches).slice(0, MAX_WAITING)
    this.batch.clicks = clicks.concat(this.batch.clicks).slice(0, MAX_WAITING)
    for (const { id, views, clicks } of promotions.values()) {
      const since = this.batch.promotions.get(id) ?? { views: 0, clicks: 0 }
      this.batch.promotions.set(id, { id, views: views + since.views, clicks: clicks + since.clicks })
    }
    this.schedule()
  }
}

export function searchLog(context: Context): SearchLog {
  const log = new SearchLog(context)
  context.onClose(() => log.flush())
  return log
}
