import { randomUUID } from 'node:crypto'
import type { Sql } from 'postgres'
import type { Reason } from '../crawl/reasons.ts'
import { hostBackoff } from '../crawl/revisit.ts'
import { lockFrontier, writeFrontier } from './transaction.ts'

/** How long a dead worker's hosts lie idle. A live one renews four times as often. */
export const LEASE_MS = 10_000
export const RENEW_MS = LEASE_MS / 4

/** The right to fetch from a host. Its token fences: only the holder of the current one can record visits. */
export interface Lease {
  hostId: number
  host: string
  token: string
  /** On this process's monotonic clock, and never later than the database's idea of it. */
  validUntil: number
  lastRequestAt: number
  failures: number
}

export interface TurnEnd {
  lastRequestAt: number
  notBefore: number
  /** Whether any request was answered as a working host would. */
  answered: boolean
  down?: { reason: Reason; message: string }
}

// Times cross between worker and database as spans, so their clocks need not agree.

/** Leases a host if it has due work and nobody else has it. */
export async function takeLease(sql: Sql, hostId: number): Promise<Lease | undefined> {
  const token = randomUUID()
  const validUntil = performance.now() + LEASE_MS
  // A holder that never gave its lease back may have made requests until it ran out, and may be recording
  // them now. Only then is the frontier's lock waited for.
  const [row] = await sql<{ name: string; failures: number; quietMs: number | null }[]>`
    UPDATE hosts SET lease = ${token}, lease_until = clock_timestamp() + ${LEASE_MS} * interval '1 ms',
      queued_until = NULL, last_request_at = greatest(last_request_at, lease_until)
    WHERE id = ${hostId} AND due_at <= now() AND coalesce(greatest(not_before, lease_until) <= now(), true)
      AND CASE WHEN lease IS NULL THEN true ELSE ${lockFrontier(sql)} IS NOT NULL END
    RETURNING name, failures, extract(epoch FROM clock_timestamp() - last_request_at)::float8 * 1000 AS "quietMs"`
  if (!row) return undefined
  const lastRequestAt = row.quietMs === null ? 0 : Math.ceil(Date.now() - row.quietMs)
  return { hostId, host: row.name, token, validUntil, lastRequestAt, failures: row.failures }
}

/** Extends those of the leases that are still ours. One that is being written is left for the next time. */
export async function renewLeases(sql: Sql, leases: readonly Lease[]): Promise<void> {
  const validUntil = performance.now() + LEASE_MS
  const renewed = await sql<{ lease: string }[]>`
    UPDATE hosts SET lease_until = now() + ${LEASE_MS} * interval '1 ms'
    WHERE id IN (
      SELECT id FROM hosts
      WHERE id = ANY(${leases.map(({ hostId }) => hostId)}::int8[])
        AND lease = ANY(${leases.map(({ token }) => token)}::uuid[])
      FOR UPDATE SKIP LOCKED)
    RETURNING lease`
  const tokens = new Set(renewed.map(({ lease }) => lease))
  for (const lease of leases) if (tokens.has(lease.token)) lease.validUntil = validUntil
}

export async function holdHost(sql: Sql, hostId: number, notBefore: number): Promise<void> {
  await sql`
    UPDATE hosts SET not_before = greatest(not_before, now() + ${notBefore - Date.now()}::float8 * interval '1 ms')
    WHERE id = ${hostId}`
}

/** Gives a host back, and notes when it next has work. Does nothing if the lease was lost. */
export async function releaseLease(sql: Sql, lease: Lease, end: TurnEnd): Promise<void> {
  const failures = (end.answered ? 0 : lease.failures) + (end.down ? 1 : 0)
  const problemStays = !end.answered && !end.down
  await writeFrontier(
    sql,
    async (tx) => {
      const fromNow = (time: number) => tx`clock_timestamp() + ${time - Date.now()}::float8 * interval '1 ms'`
      await tx`
      UPDATE hosts SET lease = NULL, lease_until = NULL, queued_until = NULL, failures = ${failures},
        problem = ${problemStays ? tx`problem` : (end.down?.reason ?? null)},
        problem_detail = ${problemStays ? tx`problem_detail` : (end.down?.message ?? null)},
        last_request_at = ${fromNow(end.lastRequestAt)},
        not_before = greatest(not_before, ${fromNow(end.notBefore)}),
        due_at = (
          SELECT greatest(due_at, ${end.down ? fromNow(Date.now() + hostBackoff(failures)) : null})
          FROM frontier
          WHERE host_id = hosts.id AND due_at IS NOT NULL
            AND seed_id <> ALL(ARRAY(SELECT id FROM seeds WHERE paused OR removed))
          ORDER BY frontier.due_at LIMIT 1)
      WHERE id = ${lease.hostId} AND lease = ${lease.token}`
    },
    { durable: false },
  )
}
