import { randomBytes } from 'node:crypto'
import type { Fragment, ISql, Sql } from 'postgres'

/** Each kind of index work is done by one process at a time, beside the other kinds. */
export const LANES = ['commit', 'upkeep', 'check'] as const
export type Lane = (typeof LANES)[number]

/** Outlasts five missed renewals. A holder that dies is replaced at once; only a frozen one takes this long. */
const LEASE_SECONDS = 12
const RENEW_EVERY_MS = 2000

export class LeaseLostError extends Error {
  constructor() {
    super('Another worker has taken over this index work, so its result is dropped.')
  }
}

/**
 * Runs `work` under the lane's lease, or returns false if another process holds it. The lease's name
 * begins the name of each file that `work` may write, which is safe from garbage collection
 * while the lease lasts. Taking a lease over is always safe, because its old holder cannot commit.
 */
export async function withLease(
  sql: Sql,
  lane: Lane,
  work: (name: string) => Promise<void>,
): Promise<boolean> {
  const name = Date.now().toString(36) + randomBytes(6).toString('hex')
  const expiry = sql`now() + make_interval(secs => ${LEASE_SECONDS})`
  const { count } = await sql`
    INSERT INTO index_leases AS held VALUES (${lane}, ${name}, pg_backend_pid(), ${expiry})
    ON CONFLICT (lane) DO UPDATE
    SET name = excluded.name, backend = excluded.backend, expires_at = excluded.expires_at
    WHERE NOT (${inForce(sql)})`
  if (count === 0) return false

  // A renewal or release that fails only lets the lease run out.
  const renewal = setInterval(() => {
    sql`UPDATE index_leases SET backend = pg_backend_pid(), expires_at = ${expiry} WHERE name = ${name}`.catch(
      () => {},
    )
  }, RENEW_EVERY_MS)
  try {
    await work(name)
    return true
  } finally {
    clearInterval(renewal)
    await sql`DELETE FROM index_leases WHERE name = ${name}`.catch(() => {})
  }
}

function inForce(sql: Sql): Fragment {
  return sql`held.expires_at >= now() AND EXISTS (SELECT FROM pg_stat_activity WHERE pid = held.backend)`
}

export async function isLeased(sql: Sql, lane: Lane): Promise<boolean> {
  return (await sql`SELECT FROM index_leases held WHERE lane = ${lane} AND ${inForce(sql)}`).count > 0
}

/** Throws unless the lease is still held, and keeps it from being taken until the transaction ends. */
export async function assertLease(tx: ISql, name: string): Promise<void> {
  const { count } = await tx`SELECT FROM index_leases WHERE name = ${name} FOR UPDATE`
  if (count === 0) throw new LeaseLostError()
}
