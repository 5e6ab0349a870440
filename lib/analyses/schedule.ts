import type { ISql } from 'postgres'
import { defineQueue } from '../queue/queue.ts'
import type { Context } from '../runtime/context.ts'

/** The passes over all pages that run in the background. */
export const ANALYSES = ['links', 'categories', 'new-words'] as const
export type AnalysisName = (typeof ANALYSES)[number]

export const analysisQueue = defineQueue<{ name: AnalysisName }>('analyses')

/** How long a change waits for the crawl and the indexer to go quiet, and how often new words are looked for. */
const PATIENCE = '10 minutes'
const NEW_WORDS_EVERY = '1 day'
/** A run longer than this is followed by a rest, so that a large index spends a tenth of a core on each. */
const BRIEF_RUN_MS = 5000
const REST_PER_RUN = 9

/** Those that should run now. One that is running is still due. */
export async function dueAnalyses(sql: ISql, quiet: boolean): Promise<AnalysisName[]> {
  const rows = await sql<{ name: AnalysisName }[]>`
    SELECT name FROM analyses WHERE not_before <= now() AND (requests > served OR CASE name
      WHEN 'new-words' THEN stale_since < now() - ${PATIENCE}::interval
        AND coalesce(finished_at < now() - ${NEW_WORDS_EVERY}::interval, true)
      ELSE stale_since < now() - ${PATIENCE}::interval OR ${quiet} AND stale_since IS NOT NULL END)`
  return rows.map(({ name }) => name)
}

/** For the status. While the crawl or the indexer is at work the answer makes no difference. */
export async function analysisIsDue(sql: ISql): Promise<boolean> {
  return (await dueAnalyses(sql, true)).length > 0
}

export function restAfter(tookMs: number): number {
  return tookMs > BRIEF_RUN_MS ? tookMs * REST_PER_RUN : 0
}

/** Makes a run due at once, when the transaction that `sql` may be commits. */
export async function requestAnalysis(sql: ISql, name: AnalysisName): Promise<void> {
  await sql`UPDATE analyses SET requests = requests + 1, not_before = 'epoch' WHERE name = ${name}`
}

/** Spares a due run the wait for the next sweep. */
export function enqueueAnalysis({ queues }: Context, name: AnalysisName): Promise<void> {
  return queues.add(analysisQueue, { name }, { key: name })
}
