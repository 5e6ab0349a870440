import type { Sql } from 'postgres'
import type { Task, Visit } from '../crawl/outcome.ts'
import type { TaskSource } from '../crawl/spider.ts'
import type { Lease } from './leases.ts'
import type { Recorder } from './recorder.ts'
import type { SeedCache } from './seed-cache.ts'

export interface HostQueueOptions {
  sql: Sql
  lease: Lease
  recorder: Recorder
  seeds: SeedCache
  batchSize(): number
  /** Aborted when the turn is to end. */
  signal: AbortSignal
}

/** The due URLs of one leased host, best first, read ahead in batches. */
export class HostQueue implements TaskSource<Task> {
  readonly #options: HostQueueOptions
  readonly #tasks: Task[] = []
  /** Read but not yet committed, and so still due in the table. */
  readonly #held = new Set<number>()
  /** Whether the table may have due URLs that have not been read. */
  #stale = true
  #reading: Promise<void> | undefined
  #starved = false
  #wake: () => void = () => {}
  #written: Promise<void> = Promise.resolve()
  #failure: { error: unknown } | undefined

  constructor(options: HostQueueOptions) {
    this.#options = options
    options.signal.addEventListener('abort', () => this.#wake())
  }

  async ready(): Promise<boolean> {
    const { recorder, signal } = this.#options
    await recorder.room()
    while (!signal.aborted && !this.#failure) {
      if (this.#tasks.length > 0) return true
      if (this.#stale || this.#reading) {
        await this.#read()
      } else if (this.#held.size === 0) {
        return false
      } else {
        // Only the links of pages under way can bring more.
        this.#starved = true
        recorder.hurry()
        await new Promise<void>((wake) => {
          this.#wake = wake
        })
        this.#starved = false
      }
    }
    return false
  }

  take(): Task | undefined {
    if (this.#stale && this.#tasks.length < this.#options.batchSize() / 2) void this.#read()
    return this.#tasks.shift()
  }

  done(visit: Visit): void {
    const { recorder, lease } = this.#options
    const { id } = visit.task
    this.#written = recorder.record(lease, visit).then(
      () => {
        this.#held.delete(id)
        this.#stale = true
        this.#wake()
      },
      (error) => this.#fail(error),
    )
    if (this.#starved) recorder.hurry()
  }

  /** Waits until every visit is committed, and throws if a read or a commit failed. */
  async close(): Promise<void> {
    this.#options.recorder.hurry()
    await Promise.all([this.#written, this.#reading])
    if (this.#failure) throw this.#failure.error
  }

  #fail(error: unknown): void {
    this.#failure ??= { error }
    this.#wake()
  }

  #read(): Promise<void> {
    this.#reading ??= this.#readBatch()
      .catch((error) => this.#fail(error))
      .finally(() => {
        this.#reading = undefined
      })
    return this.#reading
  }

  async #readBatch(): Promise<void> {
    const { sql, lease, seeds, batchSize } = this.#options
    const limit = batchSize()
    this.#stale = false
    const tasks = await sql<Task[]>`
      SELECT id, url, seed_id AS "seedId", kind, hops, (extract(epoch FROM due_at) * 1000)::int8 AS "dueAt",
        etag, last_modified AS "lastModified"
      FROM frontier
      WHERE host_id = ${lease.hostId} AND due_at <= now()
        AND id NOT IN (SELECT unnest(${[...this.#held]}::int8[]))
        AND seed_id <> ALL(ARRAY(SELECT id FROM seeds WHERE paused OR removed))
      ORDER BY due_at LIMIT ${limit}`
    if (tasks.some(({ seedId }) => seeds.current.get(seedId)?.paused !== false)) await seeds.refresh(sql)
    if (tasks.length === limit) this.#stale = true
    for (const task of tasks) this.#held.add(task.id)
    this.#tasks.push(...tasks)
  }
}
