import { setTimeout as sleep } from 'node:timers/promises'
import { drain, openIndexer } from '../lib/pipeline/indexer.ts'
import type { Lane } from '../lib/pipeline/lease.ts'
import type { Context } from '../lib/runtime/context.ts'

/** A full disk or an absent store is tried again this often, however many pages arrive meanwhile. */
const RETRY_AFTER_MS = 3000

export async function workLane(context: Context, { lane }: { lane: Lane }): Promise<void> {
  try {
    await drain(await context.use(openIndexer), lane)
  } catch (error) {
    await sleep(RETRY_AFTER_MS, undefined, { signal: context.signal })
    throw error
  }
}
