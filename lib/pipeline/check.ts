import type { ISql, Sql } from 'postgres'
import { DamagedSegmentError } from '../index/errors.ts'
import { markDamaged } from './commits.ts'
import type { Indexer } from './indexer.ts'
import { listSegments, WORK_CHANNEL } from './segments.ts'

export type CheckReport = {
  state: 'never' | 'running' | 'done'
  /** Segments checked so far, of `total`. */
  done: number
  total: number
  documents: number
  problems: string[]
}

function emptyReport(state: CheckReport['state']): CheckReport {
  return { state, done: 0, total: 0, documents: 0, problems: [] }
}

/**
 * Verifies every segment, and that index and database agree, while other work goes on. Whatever is
 * wrong is reported and left for the indexer to repair.
 */
export async function checkIndex(
  indexer: Indexer,
  onProgress: (report: CheckReport) => unknown = () => {},
): Promise<CheckReport> {
  const report = emptyReport('running')
  const segments = await listSegments(indexer.sql)
  report.total = segments.length
  for (const { name } of segments) {
    await onProgress(report)
    const problem = await checkOne(indexer, name, report)
    if (problem) report.problems.push(problem)
    report.done++
  }
  const strays = await queueStrays(indexer.sql)
  if (strays > 0)
    report.problems.push(`The index and the database disagree on whether ${strays} pages exist.`)
  return { ...report, state: 'done' }
}

async function checkOne(
  { sql, store, tasks }: Indexer,
  name: string,
  report: CheckReport,
): Promise<string | undefined> {
  const [segment] = await sql<{ documents: number; deleted: number[]; live: number[] }[]>`
    SELECT documents, deleted,
      ARRAY(SELECT page_id FROM indexed_pages WHERE generation BETWEEN first_generation AND last_generation) AS live
    FROM segments WHERE name = ${name}`
  if (!segment) return undefined
  try {
    const held = Uint32Array.from(await tasks.check(await store.fetch(name))).sort()
    const expected = Uint32Array.from(segment.live.concat(segment.deleted)).sort()
    report.documents += segment.live.length
    const agrees = held.length === segment.documents && held.length === expected.length
    if (agrees && held.every((id, i) => id === expected[i])) return undefined
    await markDamaged(sql, name)
    return `The segment ${store.path(name)} does not hold the pages that the database lists for it.`
  } catch (error) {
    if (!(error instanceof DamagedSegmentError)) throw error
    // A file that a merge has just replaced is rightly missing.
    if ((await sql`SELECT FROM segments WHERE name = ${name}`).count === 0) return undefined
    await store.distrust(name)
    return error.message
  }
}

/** Queues the pages that are stored but in no segment, or the reverse, and returns their number. */
export async function queueStrays(sql: ISql): Promise<number> {
  const { count } = await sql`
    INSERT INTO page_changes (bulk, page_id)
    SELECT count(*) OVER (), coalesce(pages.id, held.page_id)
    FROM pages FULL JOIN (
      SELECT page_id FROM indexed_pages JOIN segments ON generation BETWEEN first_generation AND last_generation
    ) held ON held.page_id = pages.id
    WHERE (pages.id IS NULL OR held.page_id IS NULL)
      AND NOT EXISTS (SELECT FROM page_changes WHERE page_id = coalesce(pages.id, held.page_id))`
  return count
}

/** Has a worker check the index, unless one is doing so. */
export async function requestCheck(sql: Sql): Promise<void> {
  const report = emptyReport('running')
  await sql`
    UPDATE index_state SET last_check = ${sql.json(report)} WHERE last_check->>'state' IS DISTINCT FROM 'running'`
  await sql.notify(WORK_CHANNEL, '')
}

export async function lastCheck(sql: ISql): Promise<CheckReport> {
  const [{ report }] = await sql<
    { report: CheckReport | null }[]
  >`SELECT last_check AS report FROM index_state`
  return report ?? emptyReport('never')
}

/** Runs a requested check, keeping its progress where every process can read it. */
export async function runRequestedCheck(indexer: Indexer, lease: string): Promise<void> {
  const { sql } = indexer
  const save = (report: CheckReport): Promise<unknown> => sql`
    UPDATE index_state SET last_check = ${sql.json(report)}
    WHERE EXISTS (SELECT FROM index_leases WHERE name = ${lease})`
  await save(await checkIndex(indexer, save))
}
