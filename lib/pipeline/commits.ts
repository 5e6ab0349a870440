import type { Sql } from 'postgres'
import type { WrittenSegment } from '../index/draft.ts'
import { assertLease } from './lease.ts'
import { nextGeneration, type Segment } from './segments.ts'

// The three transactions that change the list of segments. A file is durable and published before
// the transaction that names it begins, so a crash at any point leaves at worst a file of garbage.

export interface Change {
  bulk: number
  seq: number
  pageId: number
}

/**
 * Lists a segment of changed pages, deletes their older copies, and marks the changes as done.
 * A changed page that the segment does not hold no longer exists.
 */
export async function commitBatch(
  sql: Sql,
  lease: string,
  changes: Change[],
  file?: { name: string; ids: number[]; bytes: number },
): Promise<void> {
  const written = new Set(file?.ids)
  const changed = changes.map((change) => change.pageId)
  await sql.begin(async (tx) => {
    const generation = await nextGeneration(tx)
    await assertLease(tx, lease)
    await tx`
      UPDATE segments SET deleted = deleted || old.ids
      FROM (
        SELECT name, array_agg(page_id) AS ids
        FROM indexed_pages JOIN segments ON generation BETWEEN first_generation AND last_generation
        WHERE page_id = ANY(${changed}::int[]) GROUP BY name) old
      WHERE segments.name = old.name`
    await tx`DELETE FROM indexed_pages WHERE page_id = ANY(${changed.filter((id) => !written.has(id))}::int[])`
    await tx`
      DELETE FROM page_changes
      USING unnest(${changes.map((c) => c.bulk)}::int[], ${changes.map((c) => c.seq)}::bigint[]) AS done (b, s)
      WHERE bulk = done.b AND seq = done.s`
    if (!file) return
    await tx`
      INSERT INTO indexed_pages SELECT unnest(${file.ids}::int[]), ${generation}
      ON CONFLICT (page_id) DO UPDATE SET generation = excluded.generation`
    await tx`
      INSERT INTO segments (name, first_generation, last_generation, documents, bytes, made_by)
      VALUES (${file.name}, ${generation}, ${generation}, ${file.ids.length}, ${file.bytes}, 'commit')`
  })
}

export interface Replacement {
  /** Neighbouring segments, each with the number of its deletions that the file already leaves out. */
  sources: Pick<Segment, 'name' | 'deleted'>[]
  madeBy: 'merge' | 'rebuild'
  /** Pages that the sources held, but that were removed before the file could take them. */
  gone?: number[]
  /** None if no page is left. */
  file?: WrittenSegment
}

/** Swaps segments for the one named after the lease, carrying over the deletions made in the meantime. */
export async function commitReplacement(sql: Sql, lease: string, replacement: Replacement): Promise<void> {
  const { sources, madeBy, gone = [], file } = replacement
  const names = sources.map((source) => source.name)
  await sql.begin(async (tx) => {
    await nextGeneration(tx)
    await assertLease(tx, lease)
    await tx`DELETE FROM indexed_pages WHERE page_id = ANY(${gone}::int[])`
    if (file) {
      await tx`
        WITH source AS (
          SELECT * FROM segments
          JOIN unnest(${names}::text[], ${sources.map((s) => s.deleted)}::int[]) AS seen (name, applied) USING (name))
        INSERT INTO segments (name, first_generation, last_generation, documents, bytes, made_by, deleted, condition)
        SELECT ${lease}, min(first_generation), max(last_generation), ${file.documents}, ${file.bytes}, ${madeBy},
          ARRAY(SELECT unnest(deleted[applied + 1:]) FROM source EXCEPT SELECT unnest(${gone}::int[])),
          CASE WHEN ${madeBy === 'merge'} AND bool_or(condition = 'outdated') THEN 'outdated' ELSE 'sound' END
        FROM source`
    }
    await tx`DELETE FROM segments WHERE name = ANY(${names}::text[])`
  })
}

/** Has a segment rebuilt. Returns false if it is no longer listed, as when a merge has just replaced it. */
export function markDamaged(sql: Sql, name: string): Promise<boolean> {
  return sql.begin(async (tx) => {
    await nextGeneration(tx)
    const { count } = await tx`UPDATE segments SET condition = 'damaged' WHERE name = ${name}`
    return count > 0
  })
}
