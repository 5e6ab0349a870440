import type { ISql } from 'postgres'
import type { Context } from '../runtime/context.ts'
import { isDue } from './due.ts'
import { type Fault, listFaults } from './faults.ts'
import { LANES } from './lease.ts'
import { liveIndex } from './live-searcher.ts'

/** Each says from Postgres alone whether work of its kind is due or running. */
const WORK: ((sql: ISql) => Promise<boolean>)[] = [
  // One on each line.
  ...LANES.map((lane) => (sql: ISql) => isDue(sql, lane)),
]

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
        SELECT (SELECT count(*) FROM page_changes) AS pending, count(*) AS segments,
          coalesce(sum(bytes), 0)::bigint AS bytes
        FROM segments`,
        listFaults(tx),
        ...WORK.map((isBusy) => isBusy(tx)),
      ])
      return { ...counts, faults: [...faults], busy: due.includes(true) }
    },
  )
  const idle = !busy && (await live.isCurrent())
  return { documents: live.searcher.size, idle, ...stored, faults: stored.faults.concat(live.fault ?? []) }
}
