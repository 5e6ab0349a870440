import type { ISql } from 'postgres'
import type { Entry } from '../crawl/entry.ts'
import { EXPLANATIONS, type Reason, type State } from '../crawl/reasons.ts'
import { inArea } from '../crawl/scope.ts'
import type { SeedSet } from '../crawl/seed-set.ts'
import { parseTypedUrl } from '../crawl/typed-url.ts'
import { hostOf, namesBinaryFile, normalizeUrl, urlId } from '../crawl/url.ts'
import { pageState } from '../pipeline/pages.ts'
import { extractKeywords } from '../text/keywords.ts'
import { readEntries } from './entries.ts'
import { loadSeeds } from './seed-cache.ts'
import { type Anchor, linksInto, linksOutOf, type Paged } from './url-lists.ts'

const TEXT_SHOWN = 20_000
const LINKS_SHOWN = 100

export interface StoredPage {
  title: string
  text: string
  keywords: string[]
  lang: string | null
  type: string | null
  date: string | null
  category: string | null
  /** As a multiple of the average page's. */
  pageRank: number | null
}

export interface Inspection {
  url: string
  indexed: boolean
  reason: Reason
  detail: string
  state: State | null
  seedId: number | null
  status: number | null
  depth: number | null
  fetchedAt: string | null
  nextVisitAt: string | null
  target: string | null
  history: { at: string; status: number | null; reason: Reason; ms: number }[]
  page: StoredPage | null
  linksIn: Paged<Anchor>
  linksOut: Paged<Anchor>
}

interface Host {
  problem: Reason | null
  detail: string | null
  notBefore: Date | null
}

/**
 * The URL that an operator means. An imported page is stored under its address as it was given, and an
 * address typed without a scheme may be known under either.
 */
export async function resolveTypedUrl(sql: ISql, typed: string): Promise<string> {
  if ((await pageState(sql, typed)) !== 'absent') return typed
  const secure = parseTypedUrl(typed, 'https')
  const { count } = await sql`
    SELECT FROM frontier WHERE id = ${urlId(secure)} UNION ALL SELECT FROM pages WHERE url = ${secure}`
  return count > 0 ? secure : parseTypedUrl(typed)
}

/** Everything known of a URL. */
export async function inspect(sql: ISql, given: string): Promise<Inspection> {
  const url = normalizeUrl(given) ?? given
  const id = urlId(url)
  const [[entry], seeds, stored, [linksIn], linksOut] = await Promise.all([
    readEntries(sql, sql`id = ${id}`),
    loadSeeds(sql),
    readPage(sql, url, given),
    linksInto(sql, [id], LINKS_SHOWN),
    linksOutOf(sql, id, LINKS_SHOWN),
  ])
  const [[host], [target], state] = await Promise.all([
    sql<Host[]>`
      SELECT problem, problem_detail AS detail, greatest(not_before, due_at) AS "notBefore"
      FROM hosts WHERE id = ${entry?.hostId ?? null}`,
    sql<{ url: string }[]>`SELECT url FROM frontier WHERE id = ${entry?.targetId ?? null}`,
    pageState(sql, stored?.url ?? url),
  ])
  const [reason, detail] =
    stored?.origin === 'import' ? ['imported' as const, null] : explain(url, entry, seeds, host)
  const waiting = entry?.dueAt != null && !seeds.get(entry.seedId)?.paused
  const dueAt = waiting ? Math.max(entry.dueAt ?? 0, host?.notBefore?.getTime() ?? 0, Date.now()) : null
  const note =
    state === 'pending'
      ? ' It is waiting for the indexer.'
      : state === 'absent' && entry?.state === 'indexed'
        ? ' It was then deleted from the index; fetching it now brings it back.'
        : ''
  return {
    url: stored?.url ?? url,
    indexed: state === 'indexed',
    reason,
    detail: (detail ?? EXPLANATIONS[reason]) + note,
    state: entry?.state ?? null,
    seedId: entry?.seedId ?? null,
    status: entry?.status ?? null,
    depth: entry?.depth ?? null,
    fetchedAt: isoTime(entry?.fetchedAt),
    nextVisitAt: isoTime(dueAt),
    target: target?.url ?? null,
    history: (entry?.history ?? []).map(([at, status, reason, ms]) => ({
      at: new Date(at).toISOString(),
      status,
      reason,
      ms,
    })),
    page: stored ? { ...stored, keywords: stored.keywords ?? extractKeywords(stored) } : null,
    linksIn,
    linksOut,
  }
}

function isoTime(time: number | null = null): string | null {
  return time === null ? null : new Date(time).toISOString()
}

type PageRow = Omit<StoredPage, 'keywords'> & { url: string; origin: string; keywords: string[] | null }

async function readPage(sql: ISql, url: string, given: string): Promise<PageRow | undefined> {
  const [page] = await sql<PageRow[]>`
    SELECT url, origin, title, left(text, ${TEXT_SHOWN}) AS text, keywords, lang, type, to_json(date) AS date,
      category, (SELECT rank FROM page_ranks WHERE page_id = pages.id) AS "pageRank"
    FROM pages WHERE url IN (${url}, ${given}) ORDER BY url = ${given} DESC LIMIT 1`
  return page
}

function explain(
  url: string,
  entry: Entry | undefined,
  seeds: SeedSet,
  host: Host | undefined,
): [Reason, string | null] {
  if (entry?.reason === 'queued') {
    if (seeds.get(entry.seedId)?.paused) return ['paused', null]
    if (host?.problem) return [host.problem, host.detail]
  }
  if (entry) return [entry.reason, entry.detail]
  if (seeds.place(url)) return [namesBinaryFile(url) ? 'unsupported' : 'undiscovered', null]
  return [seeds.onHost(hostOf(url)).some((seed) => inArea(url, seed)) ? 'excluded' : 'out-of-scope', null]
}
