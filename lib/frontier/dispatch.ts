import type { ISql } from 'postgres'
import type { Context } from '../runtime/context.ts'
import { crawlQueue } from './queues.ts'

/** Enough to fill two workers at once. More would only wait, and be queued twice. */
const MAX_WAITING_JOBS = 512
/** A host whose job was lost with the queue gets another after this long. */
const QUEUED_FOR = '10 seconds'
/** A retry this near still counts as work under way. */
const BUSY_HORIZON = '5 seconds'

/** Queues a job for each host that has due work and no lease. Any process may call it at any time. */
export async function dispatchHosts({ sql, queues }: Context): Promise<void> {
  const due = sql`due_at <= now() AND coalesce(greatest(not_before, lease_until, queued_until) <= now(), true)`
  if ((await sql`SELECT FROM hosts WHERE ${due} LIMIT 1`).count === 0) return
  const { waiting } = await queues.counts(crawlQueue)
  const hosts = await sql<{ id: number }[]>`
    UPDATE hosts SET queued_until = now() + ${QUEUED_FOR}::interval
    WHERE id IN (
      SELECT id FROM hosts WHERE ${due}
      ORDER BY queued_until NULLS FIRST, last_request_at NULLS FIRST
      LIMIT ${Math.max(0, MAX_WAITING_JOBS - waiting)} FOR UPDATE SKIP LOCKED)
    RETURNING id`
  for (const { id } of hosts) await queues.add(crawlQueue, { hostId: id })
}

/**
 * Whether crawling is under way or about to be, on the hosts of these seeds or else on any. A host that is down and
 * backed off does not count.
 */
export async function crawlIsBusy(sql: ISql, seedIds?: number[]): Promise<boolean> {
  // By host, as its sitemaps may belong to another seed and still list pages for these.
  const concerned = seedIds
    ? sql`EXISTS (SELECT FROM frontier WHERE host_id = hosts.id AND seed_id = ANY(${seedIds}::int[]))`
    : sql`true`
  const [{ busy }] = await sql<{ busy: boolean }[]>`
    SELECT EXISTS (
      SELECT FROM hosts WHERE due_at <= now() + ${BUSY_HORIZON}::interval AND ${concerned}
        AND (failures = 0 OR not_before IS NULL OR not_before <= now() + interval '1 minute')
    ) OR EXISTS (SELECT FROM seeds WHERE review_from IS NOT NULL) AS busy`
  return busy
}
