import { type Change, commitBatch } from './commits.ts'
import type { PageRef } from './documents.ts'
import type { Indexer } from './indexer.ts'
import { PAGE_OVERHEAD_BYTES } from './page.ts'
import { WRITERS } from './services.ts'

/** Under a second of indexing, so that an edit does not wait long behind a large import. */
const BATCH_BYTES = 8 * 1024 * 1024
const BATCH_PAGES = 10_000
/** Changes made this few at a time get a small batch of their own, which is committed first. */
const EDIT_PAGES = 10

interface Batch {
  changes: Change[]
  /** Those of the changed pages that exist. */
  pages: PageRef[]
  bytes: number
}

/** Indexes and commits the next changed pages: one batch, or one for each writer when many are waiting. */
export async function commitChanges(indexer: Indexer, lease: string): Promise<void> {
  await indexer.pace()
  const waiting = await indexer.sql<(Change & { bytes: number | null })[]>`
    SELECT bulk, seq, page_id AS "pageId",
      (SELECT octet_length(text) + coalesce(octet_length(aside), 0) + coalesce(octet_length(comments), 0)
        FROM pages WHERE id = page_id) AS bytes
    FROM page_changes ORDER BY bulk, seq LIMIT ${WRITERS * BATCH_PAGES}`
  // The lease must outlast every writer, even when one of them fails.
  const outcomes = await Promise.allSettled(
    intoBatches(waiting).map((batch, i) => write(indexer, lease, `${lease}-${i}`, batch)),
  )
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
}

/** No page is in two batches, so they can be committed in any order. */
function intoBatches(waiting: (Change & { bytes: number | null })[]): Batch[] {
  const batches: Batch[] = []
  const homes = new Map<number, Batch>()
  for (const { bytes, ...change } of waiting) {
    let batch = homes.get(change.pageId)
    if (!batch) {
      batch = batches.at(-1)
      if (!batch || isFull(batch) || (isEdit(batch.changes[0]) && !isEdit(change))) {
        if (batches.filter(isFull).length === WRITERS) break
        batch = { changes: [], pages: [], bytes: 0 }
        batches.push(batch)
      }
      homes.set(change.pageId, batch)
      if (bytes !== null) batch.pages.push({ id: change.pageId, bytes })
      batch.bytes += (bytes ?? 0) + PAGE_OVERHEAD_BYTES
    }
    batch.changes.push(change)
  }
  return batches
}

function isFull({ bytes, changes }: Batch): boolean {
  return bytes >= BATCH_BYTES || changes.length >= BATCH_PAGES
}

function isEdit({ bulk }: Change): boolean {
  return bulk <= EDIT_PAGES
}

async function write(
  { sql, store, tasks }: Indexer,
  lease: string,
  name: string,
  batch: Batch,
): Promise<void> {
  const { changes, pages } = batch
  const written = pages.length > 0 ? await tasks.write(await store.prepare(name), pages) : undefined
  if (!written?.ids.length) return commitBatch(sql, lease, changes)
  await store.publish(name)
  await commitBatch(sql, lease, changes, { name, ids: written.ids, bytes: written.file.bytes })
}
