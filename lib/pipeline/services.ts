import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import type { Piscina } from 'piscina'
import { DamagedSegmentError } from '../index/errors.ts'
import type { Context } from '../runtime/context.ts'
import type { ImportReport } from './import/report.ts'
import type { SegmentTasks } from './segment-tasks.ts'
import { SegmentStore } from './store.ts'

// What each process opens once, through `context.use`.

export interface ThreadTasks extends SegmentTasks {
  /** Takes the memory of `bytes` away from the caller. */
  importLines(bytes: Uint8Array<ArrayBuffer>): Promise<ImportReport>
}

export type ThreadRequest = {
  [K in keyof ThreadTasks]: { task: K; args: Parameters<ThreadTasks[K]> }
}[keyof ThreadTasks]

/** An error loses its class and fields between threads, so those that matter travel beside it. */
export type ThreadAnswer = { value: unknown } | { error: Error; code?: string; damaged?: string }

/** Threads that index at once. Four keep up with what one import can store. */
export const WRITERS = Math.min(4, availableParallelism())
/** The writers, a batch of edits, a merge and a check. */
const MAX_THREADS = WRITERS + 3
/** An idle thread gives its memory back after this long, at the price of a start for the next task. */
const THREAD_IDLE_MS = 30_000

export function threadTasks(context: Context): ThreadTasks {
  async function run<T>(request: ThreadRequest, transferList?: ArrayBuffer[]): Promise<T> {
    const pool = await context.use(threadPool)
    const answer: ThreadAnswer = await pool.run(request, { signal: context.signal, transferList })
    if ('value' in answer) return answer.value as T
    const { error, code, damaged } = answer
    if (damaged) Object.setPrototypeOf(error, DamagedSegmentError.prototype)
    throw Object.assign(error, { code, path: damaged })
  }
  return {
    write: (...args) => run({ task: 'write', args }),
    merge: (...args) => run({ task: 'merge', args }),
    check: (...args) => run({ task: 'check', args }),
    importLines: (bytes) => run({ task: 'importLines', args: [bytes] }, [bytes.buffer]),
  }
}

async function threadPool(context: Context): Promise<Piscina> {
  const { Piscina } = await import('piscina')
  const pool = new Piscina({
    filename: createRequire(import.meta.url).resolve('#dist/workers/pipeline-thread.js'),
    workerData: { databaseUrl: context.databaseUrl },
    minThreads: 0,
    maxThreads: MAX_THREADS,
    idleTimeout: THREAD_IDLE_MS,
    // A thread that slept in Atomics.wait would not notice that Postgres had closed its connections.
    atomics: 'disabled',
  })
  context.onClose(() => pool.destroy())
  return pool
}

export async function segmentStore(context: Context): Promise<SegmentStore> {
  const { dataDir, segmentsUrl } = context.config
  const folder = join(dataDir, 'segments')
  if (!segmentsUrl) return new SegmentStore(context.sql, folder)
  const { Bucket } = await import('./bucket.ts')
  const bucket = new Bucket(segmentsUrl)
  context.onClose(() => bucket.close())
  const { check } = await context.use(threadTasks)
  return new SegmentStore(context.sql, folder, { bucket, verify: check })
}
