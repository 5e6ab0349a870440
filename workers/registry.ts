import { analysisQueue } from '../lib/analyses/schedule.ts'
import { crawlQueue, reviewQueue } from '../lib/frontier/queues.ts'
import { LANES } from '../lib/pipeline/lease.ts'
import { indexQueue } from '../lib/pipeline/queues.ts'
import { job, sweep, type Task } from './task.ts'

/** Everything that a worker process does. */
export const tasks: Task[] = [
  // One entry for each queue and sweep.
  // A job is one host, and spends most of its time waiting out that host's pauses.
  job(crawlQueue, {
    concurrency: 256,
    // Loading it takes half a second, an eighth of the time to crawl a site of 500 pages.
    eager: true,
    load: async () => (await import('../lib/frontier/turn.ts')).crawlHost,
  }),
  sweep('crawl', {
    everyMs: 1000,
    load: async () => (await import('../lib/frontier/dispatch.ts')).dispatchHosts,
  }),
  job(reviewQueue, {
    concurrency: 1,
    load: async () => (await import('../lib/frontier/review.ts')).reviewSeeds,
  }),
  sweep('review-seeds', { everyMs: 5000, load: async () => (await import('./crawl-due.ts')).sweepSeeds }),
  sweep('overview', {
    everyMs: 60_000,
    load: async () => (await import('../lib/overview/samples.ts')).recordSamples,
  }),
  sweep('search-expiry', {
    everyMs: 3_600_000,
    load: async () => (await import('../lib/portal/expiry.ts')).expireSearches,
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
  job(analysisQueue, { concurrency: 3, load: async () => (await import('./analyses.ts')).workAnalysis }),
  sweep('analyses', { everyMs: 1000, load: async () => (await import('./analyses.ts')).sweepAnalyses }),
  sweep('index-tidy', { everyMs: 600_000, load: async () => (await import('./index-tidy.ts')).tidySegments }),
]
