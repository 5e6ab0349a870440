import type { ISql } from 'postgres'
import { EXPLANATIONS, type Reason, type State } from '../crawl/reasons.ts'

export interface Paging {
  offset: number
  limit: number
}

export interface Paged<Item> {
  items: Item[]
  total: number
}

export interface UrlRow {
  url: string
  state: State
  reason: Reason
  detail: string
  status: number | null
  fetchedAt: string | null
}

export interface Anchor {
  url: string
  text: string
}

/** Of the pages that hold a dead link, this many are named. */
const HOLDERS_SHOWN = 10

export async function listUrls(
  sql: ISql,
  seedId: number,
  filter: Paging & { state?: State; reason?: Reason; linked?: true },
): Promise<Paged<UrlRow & { id: number }>> {
  const { state, reason, linked, offset, limit } = filter
  const chosen = sql`seed_id = ${seedId} AND ${state ? sql`state = ${state}` : sql`state <> 'listing'`}
    AND ${reason ? sql`reason = ${reason}` : sql`true`} AND ${linked ? sql`NOT unlinked` : sql`true`}`
  const [rows, [{ total }]] = await Promise.all([
    sql<(Omit<UrlRow, 'detail'> & { id: number; detail: string | null })[]>`
      SELECT id, url, state, reason, detail, status, to_json(fetched_at) AS "fetchedAt"
      FROM frontier WHERE ${chosen} ORDER BY id OFFSET ${offset} LIMIT ${limit}`,
    sql<{ total: number }[]>`SELECT count(*) AS total FROM frontier WHERE ${chosen}`,
  ])
  return { items: rows.map((row) => ({ ...row, detail: row.detail ?? EXPLANATIONS[row.reason] })), total }
}

export async function countDeadLinks(
  sql: ISql,
  { offset, limit }: Paging,
): Promise<Paged<{ seedId: number; site: string; count: number }>> {
  const sites = await sql<{ seedId: number; site: string; count: number }[]>`
    SELECT id AS "seedId", url AS site, count
    FROM seeds, LATERAL (SELECT count(*) FROM frontier WHERE seed_id = seeds.id AND state = 'gone' AND NOT unlinked) dead
    WHERE count > 0 AND NOT removed ORDER BY count DESC, id`
  return { items: sites.slice(offset, offset + limit), total: sites.length }
}

export async function listDeadLinks(
  sql: ISql,
  seedId: number,
  paging: Paging,
): Promise<Paged<UrlRow & { linkedFrom: Paged<Anchor> }>> {
  const { items, total } = await listUrls(sql, seedId, { ...paging, state: 'gone', linked: true })
  const holders = await linksInto(
    sql,
    items.map(({ id }) => id),
    HOLDERS_SHOWN,
  )
  return { items: items.map((item, at) => ({ ...item, linkedFrom: holders[at] })), total }
}

/** A link in every footer has as many holders as its site has pages, so they are counted only this far. */
export const MAX_LINKS_COUNTED = 1000

/** For each URL, the pages that link to it. */
export async function linksInto(sql: ISql, ids: number[], shown: number): Promise<Paged<Anchor>[]> {
  return sql<Paged<Anchor>[]>`
    SELECT cardinality(sources) AS total, (
      SELECT coalesce(json_agg(json_build_object(
        'url', url, 'text', anchors[array_position(targets, given.id)]) ORDER BY url), '[]')
      FROM links JOIN frontier ON frontier.id = source_id WHERE source_id = ANY(sources[1:${shown}::int])) AS items
    FROM unnest(${ids}::int8[]) WITH ORDINALITY AS given (id, place), LATERAL (
      SELECT ARRAY(
        -- OFFSET 0 keeps the limit from tempting the planner into a scan of every page's links.
        SELECT source_id FROM (SELECT source_id FROM links WHERE targets @> ARRAY[given.id] OFFSET 0) holders
        LIMIT ${MAX_LINKS_COUNTED}) AS sources OFFSET 0) found
    ORDER BY place`
}

/** A page's links. Those that lead outside every scope are counted, but their addresses are not kept. */
export async function linksOutOf(sql: ISql, id: number, shown: number): Promise<Paged<Anchor>> {
  const [row] = await sql<Paged<Anchor>[]>`
    SELECT cardinality(targets) AS total, (
      SELECT coalesce(json_agg(link), '[]') FROM (
        SELECT url, text FROM unnest(targets, anchors) WITH ORDINALITY AS given (id, text, place)
        JOIN frontier USING (id) ORDER BY place LIMIT ${shown}) link) AS items
    FROM links WHERE source_id = ${id}`
  return row ?? { total: 0, items: [] }
}

export async function listBlocks(sql: ISql, { offset, limit }: Paging): Promise<Paged<{ url: string }>> {
  const [items, [{ total }]] = await Promise.all([
    sql<
      { url: string }[]
    >`SELECT url FROM frontier WHERE seed_id IS NULL ORDER BY url OFFSET ${offset} LIMIT ${limit}`,
    sql<{ total: number }[]>`SELECT count(*) AS total FROM frontier WHERE seed_id IS NULL`,
  ])
  return { items, total }
}
