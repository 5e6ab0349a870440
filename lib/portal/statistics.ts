import type { Fragment, Sql } from 'postgres'
import { z } from 'zod'

const DAY_MS = 86_400_000
const clickRate = z
  .number()
  .describe('The share of searches on the result page that had hits and got a click')
const clicked = z.int().describe('Searches that got a click')

export const searchSummarySchema = z.object({
  searches: z.int(),
  noResult: z.int(),
  clicked,
  clickRate,
  meanMs: z.number(),
  p95Ms: z.number(),
  trend: z.array(z.object({ day: z.iso.date(), searches: z.int(), noResult: z.int(), clicked })),
})

export const queryCountSchema = z.object({
  query: z.string(),
  searches: z.int(),
  visitors: z.int(),
  clicked,
  clickRate,
  hits: z.int().describe('The most that one of these searches found'),
})

export type SearchSummary = z.infer<typeof searchSummarySchema>
export type QueryCount = z.infer<typeof queryCountSchema>

/** Today and the days before it, in a zone `utcOffset` minutes ahead of UTC. */
export interface Period {
  days: number
  utcOffset: number
}

function startOf({ days, utcOffset }: Period): Date {
  const offsetMs = utcOffset * 60_000
  return new Date((Math.floor((Date.now() + offsetMs) / DAY_MS) - days + 1) * DAY_MS - offsetMs)
}

function clickColumns(sql: Sql): Fragment {
  return sql`
    count(*) filter (where clicks > 0) as clicked,
    count(*) filter (where clicks > 0 and hits > 0)::float8
      / greatest(count(*) filter (where on_page and hits > 0), 1) as "clickRate"`
}

export async function summarise(sql: Sql, period: Period): Promise<SearchSummary> {
  const start = startOf(period)
  const counts = sql`count(*) as searches, count(*) filter (where hits = 0) as "noResult", ${clickColumns(sql)}`
  const [[totals], days] = await Promise.all([
    sql<Omit<SearchSummary, 'trend'>[]>`
      select ${counts}, coalesce(avg(took_ms), 0) as "meanMs",
        coalesce(percentile_disc(0.95) within group (order by took_ms), 0) as "p95Ms"
      from searches where at >= ${start}`,
    sql`
      select date_part('day', at - ${start}::timestamptz)::int as index, ${counts}
      from searches where at >= ${start} group by 1`,
  ])
  const byIndex = new Map(days.map((day) => [day.index, day]))
  const trend = Array.from({ length: period.days }, (_, index) => {
    const { searches = 0, noResult = 0, clicked = 0 } = byIndex.get(index) ?? {}
    const day = new Date(start.getTime() + period.utcOffset * 60_000 + index * DAY_MS)
    return { day: day.toISOString().slice(0, 10), searches, noResult, clicked }
  })
  return { ...totals, trend }
}

/** The most searched queries: all of them, or only the searches that found nothing. */
export async function countQueries(
  sql: Sql,
  request: Period & { kind: 'top' | 'empty'; offset: number; limit: number },
): Promise<{ items: QueryCount[]; total: number }> {
  const chosen = sql`at >= ${startOf(request)} ${request.kind === 'empty' ? sql`and hits = 0` : sql``}`
  // Distinct visitors need a sort, so they are counted only for the queries of this page.
  const [list] = await sql<{ items: QueryCount[]; total: number }[]>`
    with counts as (select query, count(*) as searches from searches where ${chosen} group by query),
    page as (
      select * from counts order by searches desc, query collate "C" offset ${request.offset} limit ${request.limit}
    ),
    items as (
      select query, page.searches, count(distinct visitor) as visitors, ${clickColumns(sql)}, max(hits) as hits
      from page join searches using (query) where ${chosen} group by query, page.searches
    )
    select coalesce(json_agg(items order by searches desc, query collate "C"), '[]') as items,
      (select count(*) from counts) as total
    from items`
  return list
}
