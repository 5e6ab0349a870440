import type { Sql } from 'postgres'
import type { RobotsStore } from '../crawl/host-client.ts'
import { isAllowed, type Robots } from '../crawl/robots.ts'
import { hostId, hostOf } from '../crawl/url.ts'
import { writeFrontier } from './transaction.ts'

const SCAN_BATCH = 5000

export function robotsStore(sql: Sql): RobotsStore {
  async function load(origin: string): ReturnType<RobotsStore['load']> {
    const [row] = await sql<{ rules: Robots; fetched_at: Date }[]>`
      SELECT rules, fetched_at FROM robots_files WHERE origin = ${origin}`
    return row && { robots: row.rules, fetchedAt: row.fetched_at.getTime() }
  }

  async function save(origin: string, robots: Robots): Promise<void> {
    const old = await load(origin)
    if (old && rulesOf(old.robots) !== rulesOf(robots)) await revisitAffected(sql, origin, robots)
    const rules = JSON.stringify(robots, (_, value) =>
      typeof value === 'string' ? value.replaceAll('\0', '').toWellFormed() : value,
    )
    await sql`
      INSERT INTO robots_files VALUES (${origin}, ${rules}::text::jsonb, now())
      ON CONFLICT (origin) DO UPDATE SET rules = excluded.rules, fetched_at = excluded.fetched_at`
  }

  return { load, save }
}

function rulesOf({ rules }: Robots): string {
  return rules.map(({ allow, pattern }) => `${allow} ${pattern}`).join('\n')
}

/** Pages that are newly forbidden leave, and those newly allowed come in, without waiting for their next visit. */
async function revisitAffected(sql: Sql, origin: string, robots: Robots): Promise<void> {
  const affected: number[] = []
  const rows = sql<{ id: number; url: string; forbidden: boolean }[]>`
    SELECT id, url, reason = 'robots' AS forbidden FROM frontier
    WHERE host_id = ${hostId(hostOf(`${origin}/`))} AND due_at > now() AND starts_with(url, ${origin})
      AND (state = 'indexed' OR reason = 'robots')`
  for await (const batch of rows.cursor(SCAN_BATCH)) {
    for (const { id, url, forbidden } of batch) if (isAllowed(robots, url) === forbidden) affected.push(id)
  }
  for (let at = 0; at < affected.length; at += SCAN_BATCH) {
    const ids = affected.slice(at, at + SCAN_BATCH)
    await writeFrontier(
      sql,
      (tx) => tx`UPDATE frontier SET due_at = now() WHERE id = ANY(${ids}::int8[]) AND due_at > now()`,
    )
  }
}
