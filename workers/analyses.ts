import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import { type Memo, type Run, runIfDue } from '../lib/analyses/run.ts'
import { type AnalysisName, dueAnalyses, enqueueAnalysis } from '../lib/analyses/schedule.ts'
import { crawlIsBusy } from '../lib/frontier/dispatch.ts'
import { isDue } from '../lib/pipeline/due.ts'
import type { Context } from '../lib/runtime/context.ts'

export async function sweepAnalyses(context: Context): Promise<void> {
  const { sql } = context
  const dueIfQuiet = await dueAnalyses(sql, true)
  if (dueIfQuiet.length === 0) return
  const busy = (await crawlIsBusy(sql)) || (await isDue(sql, 'commit'))
  for (const name of busy ? await dueAnalyses(sql, false) : dueIfQuiet) await enqueueAnalysis(context, name)
}

/** A pass has a thread of its own, so that it holds up no crawl and its memory is given back. */
export function workAnalysis(context: Context, { name }: { name: AnalysisName }): Promise<void> {
  const { sql, databaseUrl, signal } = context
  async function inThread(run: Run): Promise<Memo> {
    const path = createRequire(import.meta.url).resolve('#dist/workers/analysis-thread.js')
    const thread = new Worker(path, { workerData: { databaseUrl, run } })
    const [memo] = await once(thread, 'message', { signal }).finally(() => thread.terminate())
    return memo
  }
  return runIfDue(sql, name, inThread, signal)
}
