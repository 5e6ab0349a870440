import type { Sql } from 'postgres'
import { PAGE_OVERHEAD_BYTES, type PageInput } from '../page.ts'
import { savePages } from '../pages.ts'

/** Characters in one transaction: enough that its cost is the bytes, not the commit. */
const BATCH_LENGTH = 1_500_000

/** Saves a stream of pages in order, Postgres taking one batch while the caller gathers the next. */
export class PageWriter {
  private batch: PageInput[] = []
  private length = 0
  private saving: Promise<unknown> = Promise.resolve()

  constructor(private readonly sql: Sql) {}

  /** Returns true when it is time to `flush`. */
  add(page: PageInput): boolean {
    this.batch.push(page)
    this.length += page.text.length + page.title.length + (page.aside?.length ?? 0) + PAGE_OVERHEAD_BYTES
    return this.length >= BATCH_LENGTH
  }

  /** Starts to save what was added, once the batch before it is durable. */
  async flush(): Promise<void> {
    await this.saving
    this.saving = savePages(this.sql, this.batch)
    // A failure is thrown by the next call, and must not count as unhandled until then.
    this.saving.catch(() => {})
    this.batch = []
    this.length = 0
  }

  /** Resolves when every added page is durable. */
  async finish(): Promise<void> {
    await this.flush()
    await this.saving
  }
}
