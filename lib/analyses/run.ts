import type { Sql } from 'postgres'
import { withLock } from '../db/lock.ts'
import { describeError } from '../runtime/describe-error.ts'
import { type AnalysisName, dueAnalyses, restAfter } from './schedule.ts'

const RETRY_AFTER_MS = 30_000

/** What one run hands to the next. */
export type Memo = Record<string, string | number> | null

export interface Run {
  name: AnalysisName
  /** A run that the operator asked for gets none, and starts afresh. */
  memo: Memo
}

/** Does the work of a run on this thread. A pass is loaded only when it is needed. */
export async function perform(sql: Sql, { name, memo }: Run): Promise<Memo> {
  if (name === 'categories') return (await import('../categories/classify-pages.ts')).classifyPages(sql, memo)
  if (name === 'links') await (await import('../links/analyze-links.ts')).analyzeLinks(sql)
  else await (await import('../words/discover.ts')).discoverWords(sql)
  return null
}

/**
 * Runs an analysis if it is due and no other process is running it. Every pass may be cut short or repeated,
 * and a change that arrives during one leaves the next one due.
 */
export async function runIfDue(
  sql: Sql,
  name: AnalysisName,
  work = (run: Run): Promise<Memo> => perform(sql, run),
  signal?: AbortSignal,
): Promise<void> {
  await withLock(sql, `analysis ${name}`, async () => {
    if (!(await dueAnalyses(sql, true)).includes(name)) return
    const [{ changes, requests, memo }] = await sql`
      SELECT changes, requests, CASE WHEN requests = served THEN memo END AS memo FROM analyses WHERE name = ${name}`
    const after = (ms: number) =>
      sql`date_trunc('milliseconds', now()) + CASE WHEN requests = ${requests} THEN ${ms}::float8 ELSE 0 END * interval '1 millisecond'`
    const started = Date.now()
    try {
      const next = await work({ name, memo })
      const tookMs = Date.now() - started
      await sql`
        UPDATE analyses SET served = ${requests}, stale_since = CASE WHEN changes > ${changes} THEN now() END,
          not_before = ${after(restAfter(tookMs))}, memo = ${sql.json(next)}, finished_at = now(),
          took_ms = ${tookMs}, error = NULL
        WHERE name = ${name}`
    } catch (error) {
      if (signal?.aborted) return
      const rest = Math.max(RETRY_AFTER_MS, restAfter(Date.now() - started))
      await sql`UPDATE analyses SET not_before = ${after(rest)}, error = ${describeError(error)} WHERE name = ${name}`
      throw error
    }
  })
}
