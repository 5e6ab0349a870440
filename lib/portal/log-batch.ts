import type { Sql } from 'postgres'

interface LoggedEvent {
  /** Milliseconds since 1970. */
  at: number
  query: string
  visitor: number
}

export interface LoggedSearch extends LoggedEvent {
  onPage: boolean
  hits: number
  showable: boolean
  tookMs: number
}

export interface Batch {
  searches: LoggedSearch[]
  clicks: LoggedEvent[]
  promotions: Map<number, { id: number; views: number; clicks: number }>
}

/** Notified when searches that may make a query popular have been written. */
export const SHOWABLE_CHANNEL = 'showable_searches'
/** A click this long after its search is not counted. */
const CLICK_WINDOW_MS = 3_600_000

export function emptyBatch(): Batch {
  return { searches: [], clicks: [], promotions: new Map() }
}

/** All or nothing, so that a batch that failed can be written again. */
export async function writeBatch(database: Sql, { searches, clicks, promotions }: Batch): Promise<void> {
  if (searches.length + clicks.length + promotions.size === 0) return
  await database.begin(async (sql) => {
    if (searches.length > 0) {
      await sql`
        insert into searches (at, query, visitor, on_page, hits, showable, took_ms)
        select to_timestamp(at / 1000), query, visitor, "onPage", hits, showable, "tookMs"
        from json_to_recordset(${JSON.stringify(searches)}::text::json) as s(
          at float8, query text, visitor smallint, "onPage" boolean, hits int, showable boolean, "tookMs" real)`
    }
    if (searches.some((search) => search.showable)) await sql`select pg_notify(${SHOWABLE_CHANNEL}, '')`
    if (clicks.length > 0) {
      await sql`
        with clicked as (
          select query, visitor, count(*) as clicks
          from json_to_recordset(${JSON.stringify(clicks)}::text::json) as c(query text, visitor smallint)
          group by query, visitor
        ), latest as (
          select max(id) as id, clicked.clicks from searches join clicked using (query, visitor)
          where on_page and at > ${new Date(clicks[0].at - CLICK_WINDOW_MS)}
          group by query, visitor, clicked.clicks
        )
        update searches set clicks = searches.clicks + latest.clicks from latest where searches.id = latest.id`
    }
    if (promotions.size > 0) {
      await sql`
        update promotions set views = promotions.views + n.views, clicks = promotions.clicks + n.clicks
        from json_to_recordset(${JSON.stringify([...promotions.values()])}::text::json) as n(id int, views int, clicks int)
        where promotions.id = n.id`
    }
  })
}
