import type { ISql } from 'postgres'
import type { Lane } from './lease.ts'
import { nextUpkeep } from './merge-policy.ts'
import { listSegments } from './segments.ts'

/** Whether a lane has work. Work stays due until it is committed, so this covers running work too. */
export async function isDue(sql: ISql, lane: Lane): Promise<boolean> {
  switch (lane) {
    case 'commit':
      return (await sql`SELECT FROM page_changes ORDER BY bulk, seq LIMIT 1`).count > 0
    case 'upkeep':
      return nextUpkeep(await listSegments(sql)) !== undefined
    case 'check':
      return (await sql`SELECT FROM index_state WHERE last_check->>'state' = 'running'`).count > 0
  }
}
