import type { Sql } from 'postgres'
import { z } from 'zod'
import { freshSamples } from './samples.ts'

/** Enough for a chart a third of a screen wide. */
const MAX_POINTS = 60

const level = z.int().nullable().describe('The last reading in the step; null when none was taken')

export const seriesSchema = z.object({
  stepMinutes: z.int(),
  points: z.array(
    z.object({
      at: z.date().describe('The start of the step'),
      fetches: z.int(),
      searches: z.int(),
      meanSearchMs: z.number().nullable(),
      documents: level,
      indexBytes: level,
      queued: level,
    }),
  ),
})
export type Series = z.infer<typeof seriesSchema>

/** The last `minutes`, oldest first. The last point is read now, so it moves while one watches. */
export async function readSeries(sql: Sql, minutes: number): Promise<Series> {
  const stepMinutes = Math.ceil(minutes / MAX_POINTS)
  const steps = Math.ceil(minutes / stepMinutes)
  const seconds = sql`${stepMinutes * 60}::int`
  const points = await sql<Series['points']>`
    with fresh as (${freshSamples(sql)}),
    samples as (
      select at, greatest(fresh.fetches, old.fetches) as fetches,
        coalesce(fresh.searches, old.searches) as searches,
        coalesce(fresh.search_ms, old.search_ms) as search_ms,
        coalesce(fresh.documents, old.documents) as documents,
        coalesce(fresh.index_bytes, old.index_bytes) as index_bytes,
        coalesce(fresh.queued, old.queued) as queued
      from fresh full join (
        select * from overview_samples where at > now() - make_interval(secs => ${seconds} * ${steps}::int)
      ) as old using (at)
    ),
    steps as (
      select floor(date_part('epoch', now()) / ${seconds}) - back as step
      from generate_series(0, ${steps - 1}::int) as back
    )
    select to_timestamp(step * ${seconds}) as at,
      coalesce(sum(fetches), 0)::bigint as fetches,
      coalesce(sum(searches), 0)::bigint as searches,
      sum(search_ms) / nullif(sum(searches), 0)::float8 as "meanSearchMs",
      (array_agg(documents order by documents is null, at desc))[1] as documents,
      (array_agg(index_bytes order by index_bytes is null, at desc))[1] as "indexBytes",
      (array_agg(queued order by queued is null, at desc))[1] as queued
    from steps left join samples on floor(date_part('epoch', at) / ${seconds}) = step
    group by step order by step`
  return { stepMinutes, points }
}
