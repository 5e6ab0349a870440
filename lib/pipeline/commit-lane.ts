import { type Batch, commitBatch } from './commits.ts'
import type { PageRef } from './documents.ts'
import type { Indexer } from './indexer.ts'
import { PAGE_OVERHEAD_BYTES } from './page.ts'

/** About half a second of indexing, so that an edit behind a large import is still seen within a second. */
const BATCH_BYTES = 8 * 1024 * 1024
const BATCH_CHANGES = 10_000

/** Indexes and commits one batch of changed pages. */
export async function commitChanges({ sql, store, tasks, pace }: Indexer, lease: string): Promise<void> {
  await pace()
  const waiting = await sql<{ bulk: number; seq: number; pageId: number; bytes: number | null }[]>`
    SELECT bulk, seq, page_id AS "pageId",
      (SELECT octet_length(text) + coalesce(octet_length(aside), 0) + coalesce(octet_length(comments), 0)
        FROM pages WHERE id = page_id) AS bytes
    FROM page_changes ORDER BY bulk, seq LIMIT ${BATCH_CHANGES}`

  const batch: Batch = { changes: [], ids: [] }
  const pages = new Map<number, PageRef>()
  let size = 0
  for (const { bytes, ...change } of waiting) {
    if (size >= BATCH_BYTES) break
    batch.changes.push(change)
    if (bytes === null || pages.has(change.pageId)) continue
    pages.set(change.pageId, { id: change.pageId, bytes })
    size += bytes + PAGE_OVERHEAD_BYTES
  }

  if (pages.size > 0) {
    const { ids, file } = await tasks.write(await store.prepare(lease), [...pages.values()])
    if (ids.length > 0) {
      await store.publish(lease)
      Object.assign(batch, { ids, file })
    }
  }
  await commitBatch(sql, lease, batch)
}
