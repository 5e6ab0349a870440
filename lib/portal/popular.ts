import type { Context } from '../runtime/context.ts'
import type { PopularQuery } from '../search/types.ts'
import { SHOWABLE_CHANNEL } from './log-batch.ts'

/** A typed query is shown to others only once this many different visitors have searched it. */
const MIN_VISITORS = 5
const WINDOW_DAYS = 7
const MAX_POPULAR = 1000

/** Drops what has aged out of the window while nobody searched. */
const POLL_MS = 300_000
/** After a count the next waits this many times as long as it took, so counting costs Postgres about 2%. */
const REST_FACTOR = 50
const MIN_REST_MS = 1000

/** The popular queries, most visitors first. The array is replaced only when they change. */
export async function livePopular(context: Context): Promise<{ current: PopularQuery[] }> {
  const popular = { current: [] as PopularQuery[] }
  let resting = false
  let isStale = true

  async function count(): Promise<void> {
    if (resting || !isStale || context.signal.aborted) return
    resting = true
    isStale = false
    const started = performance.now()
    // While Postgres is down, the last list stands.
    const counted = await countPopular(context).catch(() => popular.current)
    if (JSON.stringify(counted) !== JSON.stringify(popular.current)) popular.current = counted
    const rest = Math.min(Math.max(REST_FACTOR * (performance.now() - started), MIN_REST_MS), POLL_MS)
    setTimeout(() => {
      resting = false
      count()
    }, rest).unref()
  }

  function recount(): void {
    isStale = true
    count()
  }

  const listener = await context.sql.listen(SHOWABLE_CHANNEL, recount)
  context.onClose(() => listener.unlisten())
  const poll = setInterval(recount, POLL_MS).unref()
  context.onClose(() => clearInterval(poll))
  // Not awaited: a long log must not hold up the first search.
  count()
  return popular
}

export async function countPopular({ sql }: Context): Promise<PopularQuery[]> {
  return sql<PopularQuery[]>`
    select query, count(*) as count from (
      select distinct query, visitor from searches
      where showable and at > now() - make_interval(days => ${WINDOW_DAYS})
    ) as visits
    group by query having count(*) >= ${MIN_VISITORS}
    order by count desc, query limit ${MAX_POPULAR}`
}
