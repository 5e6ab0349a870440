import type { ISql } from 'postgres'
import { analysisIsDue } from '../analyses/schedule.ts'
import { crawlIsBusy } from '../frontier/dispatch.ts'
import type { Context } from '../runtime/context.ts'
import { isDue } from './due.ts'
import { diskFaults, type Fault, listFaults } from './faults.ts'
import { LANES } from './lease.ts'
import { liveIndex } from './live-searcher.ts'

/** Each says from Postgres alone whether work of its kind is due or running. */
const WORK: ((sql: ISql) => Promise<boolean>)[] = [
  // One on each line.
  crawlIsBusy,
  analysisIsDue,
  ...LANES.map((lane) => (sql: ISql) => isDue(sql, lane)),
]

/** A longer backlog is estimated: counting it at each poll would slow the import that made it. */
const EXACT_PENDING = 2000

export interface Status {
  documents: number
  idle: boolean
  pending: number
  segments: number
  bytes: number
  faults: Fault[]
}

export async function readStatus(context: Context): Promise<Status> {
  const live = await context.use(liveIndex)
  // Work passes from one stage to the next in a transaction, so in one snapshot it cannot be missed.
  const { busy, ...stored } = await context.sql.begin(
    'isolation level repeatable read read only',
    async (tx) => {
      const [[counts], faults, ...due] = await Promise.all([
        tx<Pick<Status, 'pending' | 'segments' | 'bytes'>[]>`
        SELECT (
            SELECT CASE WHEN count(*) < ${EXACT_PENDING} THEN count(*)
              ELSE greatest(count(*), pg_stat_get_live_tuples('page_changes'::regclass)) END
            FROM (SELECT FROM page_changes ORDER BY bulk, seq LIMIT ${EXACT_PENDING}) head) AS pending,
          count(*) AS segments,
          coalesce(sum(bytes), 0)::bigint AS bytes
        FROM segments`,
        listFaults(tx),
        ...WORK.map((isBusy) => isBusy(tx)),
      ])
      return { ...counts, faults: [...faults], busy: due.includes(true) }
    },
  )
  const idle = !busy && (await live.isCurrent())
  const faults = stored.faults.concat(live.fault ?? [], await diskFaults(context.config.dataDir))
  return { documents: live.searcher.size, idle, ...stored, faults }
}
