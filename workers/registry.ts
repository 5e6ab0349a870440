import { LANES } from '../lib/pipeline/lease.ts'
import { indexQueue } from '../lib/pipeline/queues.ts'
import { job, sweep, type Task } from './task.ts'

/** Everything that a worker process does. */
export const tasks: Task[] = [
  // One entry for each queue and sweep.
  sweep('overview', {
    everyMs: 60_000,
    load: async () => (await import('../lib/overview/samples.ts')).recordSamples,
  }),
  sweep('audit-expiry', {
    everyMs: 3_600_000,
    load: async () => (await import('../lib/accounts/expiry.ts')).expireRecords,
  }),
  job(indexQueue, {
    concurrency: LANES.length,
    load: async () => (await import('./index-pages.ts')).workLane,
  }),
  sweep('index', { everyMs: 2000, load: async () => (await import('./index-due.ts')).sweepIndexWork }),
  sweep('index-tidy', { everyMs: 600_000, load: async () => (await import('./index-tidy.ts')).tidySegments }),
]
