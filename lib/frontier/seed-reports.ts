import { domainToASCII } from 'node:url'
import type { Fragment, ISql } from 'postgres'
import { EXPLANATIONS, type Reason, type State } from '../crawl/reasons.ts'
import type { Seed } from '../crawl/seed.ts'
import { hostId, hostOf, urlId } from '../crawl/url.ts'

export interface SeedReport extends Omit<Seed, 'headers' | 'landings'> {
  schedule: string | null
  nextRunAt: string | null
  headerNames: string[]
  createdAt: string
  activity: 'crawling' | 'paused' | 'idle' | 'failing'
  /** Why its own host cannot be crawled, or why its start page is not indexed when nothing is. */
  problem: { reason: Reason; detail: string } | null
  progress: { queued: number; indexed: number; failed: number; skipped: number }
  causes: { reason: Reason; count: number }[]
}

interface Row extends Omit<SeedReport, 'activity' | 'problem' | 'progress' | 'causes'> {
  landings: string[]
  reviewing: boolean
}

interface Tally {
  seedId: number
  state: State
  reason: Reason
  count: number
}

/** A seed is being revisited if it has one of this many of its host's next URLs. */
const NEXT_IN_LINE = 200

const PROGRESS: Partial<Record<State, keyof SeedReport['progress']>> = {
  queued: 'queued',
  indexed: 'indexed',
  gone: 'failed',
  failed: 'failed',
}

export async function listSeeds(
  sql: ISql,
  { q = '', offset, limit }: { q?: string; offset: number; limit: number },
): Promise<{ items: SeedReport[]; total: number }> {
  const text = q.trim().toLowerCase()
  const matches = sql`(strpos(lower(url), ${text}) > 0 OR strpos(lower(url), ${asStored(text)}) > 0)`
  const [items, [{ total }]] = await Promise.all([
    reportSeeds(sql, sql`${matches} ORDER BY id DESC OFFSET ${offset} LIMIT ${limit}`),
    sql<{ total: number }[]>`SELECT count(*) AS total FROM seeds WHERE NOT removed AND ${matches}`,
  ])
  return { items, total }
}

/** Chinese in a host is stored as Punycode, and in a path as escapes. */
function asStored(text: string): string {
  return (text.includes('.') && domainToASCII(text)) || encodeURI(text.toWellFormed()).toLowerCase()
}

export function reportsOf(sql: ISql, ids: number[]): Promise<SeedReport[]> {
  return reportSeeds(sql, sql`id = ANY(${ids}::int[]) ORDER BY id`)
}

async function reportSeeds(sql: ISql, rest: Fragment): Promise<SeedReport[]> {
  const rows = await sql<Row[]>`
    SELECT id, url, landings, scope, depth, include, exclude, page_limit AS "pageLimit", schedule,
      to_json(next_run_at) AS "nextRunAt", delay_ms AS "delayMs", connections, paused,
      ARRAY(SELECT jsonb_object_keys(headers)) AS "headerNames", to_json(created_at) AS "createdAt",
      review_from IS NOT NULL AS reviewing
    FROM seeds WHERE NOT removed AND ${rest}`
  const starts = rows.map(({ url, landings }) => landings.at(-1) ?? url)
  const [tallies, standings] = await Promise.all([
    sql<Tally[]>`
      SELECT seed_id AS "seedId", state, reason, count(*) FROM frontier
      WHERE seed_id = ANY(${rows.map(({ id }) => id)}::int[]) GROUP BY seed_id, state, reason`,
    sql<Standing[]>`
      SELECT hosts.problem, hosts.problem_detail AS "problemDetail", page.reason, page.detail,
        page.state,
        EXISTS (
          SELECT FROM (
            SELECT seed_id FROM frontier WHERE host_id = given.host_id AND due_at <= now()
            ORDER BY due_at LIMIT ${NEXT_IN_LINE}) next
          WHERE seed_id = given.seed_id) AS due
      FROM unnest(
        ${rows.map(({ id }) => id)}::int[], ${starts.map(urlId)}::int8[],
        ${starts.map((url) => hostId(hostOf(url)))}::int8[]
      ) WITH ORDINALITY AS given (seed_id, url_id, host_id, place)
      LEFT JOIN hosts ON hosts.id = given.host_id
      LEFT JOIN frontier page ON page.id = given.url_id
      ORDER BY place`,
  ])
  return rows.map((row, at) =>
    toReport(
      row,
      tallies.filter(({ seedId }) => seedId === row.id),
      standings[at],
    ),
  )
}

const LISTS_NOTHING_IN_SCOPE = 'It is a sitemap or feed, and the scope takes none of its pages: widen it.'

/** How a seed's host and start page are doing. */
interface Standing {
  problem: Reason | null
  problemDetail: string | null
  due: boolean
  state: State | null
  reason: Reason | null
  detail: string | null
}

function toReport(
  { landings: _, reviewing, ...seed }: Row,
  tallies: Tally[],
  standing: Standing,
): SeedReport {
  const progress = { queued: 0, indexed: 0, failed: 0, skipped: 0 }
  const counts = new Map<Reason, number>()
  for (const { state, reason, count } of tallies) {
    if (state === 'listing') continue
    progress[PROGRESS[state] ?? 'skipped'] += count
    if (reason !== 'ok' && reason !== 'queued') counts.set(reason, (counts.get(reason) ?? 0) + count)
  }
  const causes = [...counts].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count)
  const working = reviewing || progress.queued > 0 || standing.due
  const barren = progress.indexed + progress.queued === 0 && !standing.due
  const [reason, detail] = standing.problem
    ? [standing.problem, standing.problemDetail]
    : barren && standing.state === 'listing' && standing.reason === 'ok' && counts.size === 0
      ? (['out-of-scope', LISTS_NOTHING_IN_SCOPE] as const)
      : [barren ? standing.reason : null, standing.detail]
  const problem =
    reason && reason !== 'ok' && reason !== 'duplicate'
      ? { reason, detail: detail ?? EXPLANATIONS[reason] }
      : null
  const activity = seed.paused ? 'paused' : problem ? 'failing' : working ? 'crawling' : 'idle'
  return { ...seed, activity, problem, progress, causes }
}
