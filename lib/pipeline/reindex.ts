import type { ISql, Sql } from 'postgres'
import { queueStrays } from './check.ts'
import { nextGeneration } from './segments.ts'

export interface ReindexProgress {
  state: 'running' | 'done'
  /** Pages indexed again so far, of `total`. */
  done: number
  total: number
}

/** Has every segment rebuilt from the stored pages. Each serves searches until its successor is committed. */
export async function requestReindex(sql: Sql): Promise<void> {
  await queueStrays(sql)
  await sql.begin(async (tx) => {
    await nextGeneration(tx)
    await tx`DELETE FROM site_templates`
    await tx`UPDATE segments SET condition = 'outdated' WHERE condition = 'sound'`
    await tx`
      UPDATE index_state SET reindex_total = (SELECT coalesce(sum(documents - cardinality(deleted)), 0) FROM segments)`
  })
}

export async function reindexProgress(sql: ISql): Promise<ReindexProgress> {
  const [{ total, segments, pages }] = await sql<{ total: number; segments: number; pages: number }[]>`
    SELECT (SELECT reindex_total FROM index_state) AS total, count(*) AS segments,
      coalesce(sum(documents - cardinality(deleted)), 0) AS pages
    FROM segments WHERE condition = 'outdated'`
  return { state: segments > 0 ? 'running' : 'done', done: Math.max(0, total - pages), total }
}
