import type { ISql } from 'postgres'
import type { Change } from './commits.ts'
import type { PageRef } from './documents.ts'
import { PAGE_OVERHEAD_BYTES } from './page.ts'

/** A second or two of indexing. Larger batches save little, and leave cores idle at the end of an import. */
const BATCH_BYTES = 16 * 1024 * 1024
const BATCH_PAGES = 20_000
/** Removals, and pages changed this few at a time, are edits. They never wait behind the others. */
const EDIT_PAGES = 10
const BULK_RANGES = { edits: [0, EDIT_PAGES], bulk: [EDIT_PAGES + 1, 2 ** 31 - 1] }

/** Changes that are committed together, as one segment. */
export interface Batch {
  kind: keyof typeof BULK_RANGES
  changes: Change[]
  /** Those of the changed pages that exist. */
  pages: PageRef[]
  full: boolean
}

/** The next changes of a kind. It shares no page with the `open` batches, so they can commit in any order. */
export async function nextBatch(sql: ISql, kind: Batch['kind'], open: Batch[]): Promise<Batch | undefined> {
  const [least, most] = BULK_RANGES[kind]
  const taken = open.flatMap(({ changes }) => changes.map(({ pageId }) => pageId))
  const waiting = await sql<(Change & { bytes: number | null })[]>`
    SELECT bulk, seq, page_id AS "pageId",
      (SELECT octet_length(text) + coalesce(octet_length(aside), 0) + coalesce(octet_length(comments), 0)
        FROM pages WHERE id = page_id) AS bytes
    FROM page_changes
    WHERE bulk BETWEEN ${least} AND ${most} AND page_id NOT IN (SELECT unnest(${taken}::int[]))
    ORDER BY bulk, seq LIMIT ${BATCH_PAGES}`
  if (waiting.length === 0) return undefined

  const changes: Change[] = []
  const pages = new Map<number, PageRef>()
  let size = 0
  for (const change of waiting) {
    if (size >= BATCH_BYTES) break
    changes.push(change)
    const { pageId: id, bytes } = change
    if (bytes === null || pages.has(id)) continue
    pages.set(id, { id, bytes })
    size += bytes + PAGE_OVERHEAD_BYTES
  }
  return {
    kind,
    changes,
    pages: [...pages.values()],
    full: size >= BATCH_BYTES || changes.length === BATCH_PAGES,
  }
}
