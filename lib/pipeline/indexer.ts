import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '../runtime/context.ts'
import { runRequestedCheck } from './check.ts'
import { commitChanges } from './commit-lane.ts'
import { isDue } from './due.ts'
import { clearFault, describeFault, recordFault } from './faults.ts'
import { type Lane, LeaseLostError, withLease } from './lease.ts'
import type { SegmentTasks } from './segment-tasks.ts'
import { segmentStore, threadTasks } from './services.ts'
import type { SegmentStore } from './store.ts'
import { keepUp } from './upkeep-lane.ts'

/** What index work needs. */
export interface Indexer extends Pick<Context, 'sql' | 'log' | 'signal'> {
  store: SegmentStore
  tasks: SegmentTasks
  /** Waits until the next commit may begin. */
  pace(): Promise<void>
}

const STEPS: Record<Lane, (indexer: Indexer, lease: string) => Promise<void>> = {
  commit: commitChanges,
  upkeep: keepUp,
  check: runRequestedCheck,
}

/** A trickle of pages is committed at most this often: each commit is a file, and a refresh of every searcher. */
const COMMIT_EVERY_MS = 250
/** How often a command looks whether another process has finished the work that it waits for. */
const WAIT_MS = 100

export async function openIndexer(context: Context): Promise<Indexer> {
  const { sql, log, signal } = context
  let next = 0
  async function pace(): Promise<void> {
    if (next > performance.now()) await sleep(next - performance.now())
    next = performance.now() + COMMIT_EVERY_MS
  }
  return {
    sql,
    log,
    signal,
    pace,
    store: await context.use(segmentStore),
    tasks: await context.use(threadTasks),
  }
}

/** Does one step of a lane's work. Returns false if another process has the lane. */
export async function step(indexer: Indexer, lane: Lane): Promise<boolean> {
  const { sql, store, log, signal } = indexer
  try {
    const ran = await withLease(sql, lane, (lease) => STEPS[lane](indexer, lease))
    if (ran) await clearFault(sql, lane)
    return ran
  } catch (cause) {
    if (signal.aborted) return false
    if (cause instanceof LeaseLostError) {
      log.warn(cause.message)
      return false
    }
    const fault = describeFault(cause as Error, store.folder)
    // The database may be what failed, and the first error is the one to report.
    await store.tidyFolder().catch(() => {})
    await recordFault(sql, lane, fault).catch(() => {})
    throw fault.code === 'disk-full' ? new Error(fault.detail, { cause }) : cause
  }
}

/** Works until the lane has nothing due and returns true, or returns false if another process has it. */
export async function drain(indexer: Indexer, lane: Lane): Promise<boolean> {
  while (await isDue(indexer.sql, lane)) {
    if (indexer.signal.aborted || !(await step(indexer, lane))) return false
  }
  return true
}

/** Works, or waits for the process that does, for as long as `unfinished` says. */
export async function workWhile(
  indexer: Indexer,
  lane: Lane,
  unfinished: () => Promise<boolean>,
): Promise<void> {
  while (await unfinished()) {
    indexer.signal.throwIfAborted()
    if (!(await step(indexer, lane))) await sleep(WAIT_MS)
  }
}

/** For commands: indexes pages while `store` stores them, and then the rest, even if `store` fails. */
export async function indexDuring<T>(context: Context, store: () => Promise<T>): Promise<T> {
  const indexer = await context.use(openIndexer)
  let storing = true
  const stored = store().finally(() => {
    storing = false
  })
  const indexed = workWhile(indexer, 'commit', async () => {
    while (storing && !(await isDue(indexer.sql, 'commit'))) await sleep(WAIT_MS)
    return storing
  })
  await Promise.allSettled([stored, indexed])
  await indexPending(context)
  return stored
}

/** For commands: returns once every page stored so far is committed, whether or not a worker is running. */
export async function indexPending(context: Context): Promise<void> {
  const indexer = await context.use(openIndexer)
  const { sql } = indexer
  const [{ last }] = await sql<{ last: number | null }[]>`SELECT max(seq) AS last FROM page_changes`
  await workWhile(
    indexer,
    'commit',
    async () => (await sql`SELECT FROM page_changes WHERE seq <= ${last} LIMIT 1`).count > 0,
  )
  await drain(indexer, 'upkeep')
}
