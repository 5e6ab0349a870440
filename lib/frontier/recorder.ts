import type { Visit } from '../crawl/outcome.ts'
import type { Context } from '../runtime/context.ts'
import { dispatchHosts } from './dispatch.ts'
import type { Lease } from './leases.ts'
import { type LeasedVisit, recordVisits } from './record-visits.ts'
import type { SeedCache } from './seed-cache.ts'
import { writeFrontier } from './transaction.ts'

/** What a kill can lose, and how long a page waits before the indexer can see it. */
const MAX_WAIT_MS = 250
/** In characters of text, roughly. Fetching pauses while a full batch waits for the one before it. */
const BATCH_WEIGHT = 4_000_000
const VISIT_WEIGHT = 8000
const LINK_WEIGHT = 50

class Batch {
  readonly visits: LeasedVisit[] = []
  weight = 0
  urgent = false
  finish: (written: Promise<void>) => void = () => {}
  readonly written = new Promise<void>((resolve) => {
    this.finish = resolve
  })
}

function weightOf({ outcome }: Visit): number {
  if (outcome.kind === 'listing') return VISIT_WEIGHT + LINK_WEIGHT * outcome.entries.length
  if (outcome.kind !== 'page') return VISIT_WEIGHT
  const { text, aside, comments } = outcome.page
  return VISIT_WEIGHT + text.length + aside.length + comments.length + LINK_WEIGHT * outcome.links.length
}

/** Gathers the visits of all of a process's hosts, and commits them together while fetching goes on. */
export class Recorder {
  readonly #context: Context
  readonly #seeds: SeedCache
  #next = new Batch()
  #writing: Promise<void> | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(context: Context, seeds: SeedCache) {
    this.#context = context
    this.#seeds = seeds
  }

  /** Resolves when the visit is committed. */
  record(lease: Lease, visit: Visit): Promise<void> {
    const batch = this.#next
    batch.visits.push({ lease, visit })
    batch.weight += weightOf(visit)
    this.#timer ??= setTimeout(() => this.hurry(), MAX_WAIT_MS)
    if (batch.weight >= BATCH_WEIGHT) this.hurry()
    return batch.written
  }

  /** Resolves when there is room for more visits. */
  async room(): Promise<void> {
    while (this.#writing && this.#next.weight >= BATCH_WEIGHT) await this.#writing
  }

  /** Commits what has been gathered as soon as it can. */
  hurry(): void {
    const batch = this.#next
    if (batch.visits.length === 0) return
    batch.urgent = true
    if (this.#writing) return
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#next = new Batch()
    const written = this.#write(batch.visits)
    batch.finish(written)
    // Its failure reaches the turns through `batch.written`.
    this.#writing = written
      .catch(() => {})
      .then(() => {
        this.#writing = undefined
        if (this.#next.urgent) this.hurry()
      })
  }

  async #write(visits: LeasedVisit[]): Promise<void> {
    const { sql, log } = this.#context
    let unconfirmed = false
    try {
      const woken = await writeFrontier(
        sql,
        (tx) => {
          if (unconfirmed) this.#seeds.forget()
          unconfirmed = true
          return recordVisits(tx, visits, this.#seeds)
        },
        { durable: false },
      )
      if (woken)
        dispatchHosts(this.#context).catch((err) => log.warn({ err }, 'New hosts wait for the next sweep'))
    } catch (error) {
      // The links that the batch marked as seen were not stored.
      this.#seeds.forget()
      throw error
    }
  }
}
