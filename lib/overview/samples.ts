import type { Fragment, Sql } from 'postgres'
import type { Context } from '../runtime/context.ts'

/** As far back as a chart goes. */
export const KEPT_MINUTES = 30 * 24 * 60

/**
 * Rows of `overview_samples` for this minute and the two before it, read from the tables themselves.
 * Fetches and searches are written in batches, so a minute is counted again after it has ended.
 */
export function freshSamples(sql: Sql): Fragment {
  return sql`
    select minute as at, fetched.count as fetches, searched.count as searches, searched.ms as search_ms,
      levels.documents, levels.index_bytes, levels.queued
    from generate_series(date_trunc('minute', now()) - interval '2 minutes', now(), '1 minute') as minute
    cross join lateral (
      select count(*) from frontier where fetched_at >= minute and fetched_at < minute + interval '1 minute'
    ) as fetched
    cross join lateral (
      select count(*), coalesce(sum(took_ms::float8), 0) as ms
      from searches where at >= minute and at < minute + interval '1 minute'
    ) as searched
    left join (
      select coalesce(sum(documents - cardinality(deleted)), 0) as documents,
        coalesce(sum(bytes), 0)::bigint as index_bytes,
        (select count(*) from frontier where state = 'queued' and seed_id in (select id from seeds where not removed)) as queued
      from segments
    ) as levels on minute = date_trunc('minute', now())`
}

/** Several workers may do this at once. A page keeps only its last fetch, so a minute's count never falls. */
export async function recordSamples({ sql }: Context): Promise<void> {
  await sql`
    insert into overview_samples as old ${freshSamples(sql)} order by at
    on conflict (at) do update set
      fetches = greatest(excluded.fetches, old.fetches),
      searches = excluded.searches,
      search_ms = excluded.search_ms,
      documents = coalesce(excluded.documents, old.documents),
      index_bytes = coalesce(excluded.index_bytes, old.index_bytes),
      queued = coalesce(excluded.queued, old.queued)`
  await sql`delete from overview_samples where at < now() - make_interval(mins => ${KEPT_MINUTES})`
}
