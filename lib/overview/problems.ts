import type { Sql } from 'postgres'
import { z } from 'zod'
import { REASONS, type Reason } from '../crawl/reasons.ts'
import { urlId } from '../crawl/url.ts'

/** Workers take a sample every minute, so this is two missed. */
const WORKER_SILENCE_SECONDS = 200
const EXAMPLES = 3
/** Skipped pages that the operator can bring in. Others, such as noindex, are skipped as the site wishes. */
const MENDABLE: Reason[] = ['needs-browser', 'page-limit']

const crawlProblem = z.object({
  of: z
    .enum(['hosts', 'seeds', 'pages'])
    .describe('Hosts that do not answer, seeds whose own page failed, or other pages'),
  reason: z.enum(REASONS),
  count: z.int(),
  examples: z
    .array(z.object({ name: z.string(), seedId: z.int().nullable() }))
    .describe('Where most of them are'),
})

export const problemsSchema = z.object({
  workerSilent: z.boolean().describe('No worker has run for some minutes, so nothing is crawled or indexed'),
  crawl: z.array(crawlProblem),
})
export type Problems = z.infer<typeof problemsSchema>

async function crawlProblems(sql: Sql): Promise<Problems['crawl']> {
  const seeds = await sql<{ url: string }[]>`select url from seeds where not removed and not paused`
  const starts = sql`${seeds.map(({ url }) => urlId(url))}::bigint[]`
  return sql<Problems['crawl']>`
    with active as (select id, url from seeds where not removed and not paused),
    starts as (
      select seed_id, reason from frontier
      where id = any(${starts}) and state in ('gone', 'failed', 'skipped') and reason <> 'noindex'
    ),
    found (rank, "of", reason, name, seed_id, count) as (
      select 1, 'hosts', problem, name, null::int, 1 from hosts
      where failures > 0 and problem is not null and due_at is not null
      union all
      select 2, 'seeds', reason, active.url, seed_id, 1 from starts join active on active.id = seed_id
      union all
      select 3, 'pages', reason, active.url, active.id, count - (start.seed_id is not null)::int
      from active cross join lateral (
        select reason, count(*) from frontier
        where seed_id = active.id and (state = 'failed' or state = 'skipped' and reason in ${sql(MENDABLE)})
        group by reason
      ) as causes
      left join (select distinct * from starts) as start (seed_id, cause) on start.seed_id = active.id and cause = reason
    )
    select "of", reason, sum(count)::bigint as count,
      to_jsonb((array_agg(jsonb_build_object('name', name, 'seedId', seed_id) order by count desc, name))[1:${EXAMPLES}]) as examples
    from found where count > 0 group by rank, "of", reason order by rank, 3 desc, reason`
}

/** What is going wrong with the crawl. The index's own faults are in its status. */
export async function readProblems(sql: Sql): Promise<Problems> {
  const [crawl, recent] = await Promise.all([
    crawlProblems(sql),
    sql`select from overview_samples where at > now() - make_interval(secs => ${WORKER_SILENCE_SECONDS}) limit 1`,
  ])
  // Just after a start, the worker has not had the time to take its first.
  return { crawl, workerSilent: recent.length === 0 && process.uptime() > WORKER_SILENCE_SECONDS }
}
