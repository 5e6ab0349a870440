import { reviewQueue } from '../lib/frontier/queues.ts'
import type { Context } from '../lib/runtime/context.ts'

/** Finds the seeds whose schedule has come round, and reviews whose job was lost. */
export async function sweepSeeds(context: Context): Promise<void> {
  const [{ scheduled, unreviewed }] = await context.sql<{ scheduled: boolean; unreviewed: boolean }[]>`
    SELECT bool_or(next_run_at <= now()) AS scheduled, bool_or(review_from IS NOT NULL) AS unreviewed FROM seeds`
  if (scheduled) await (await import('../lib/frontier/edit-seeds.ts')).runSchedules(context)
  if (scheduled || unreviewed) await context.queues.add(reviewQueue, {}, { key: 'review' })
}
