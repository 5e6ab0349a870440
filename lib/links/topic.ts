import type { ISql } from 'postgres'
import type { HubsAndAuthorities } from '../api/word-schemas.ts'
import { urlId } from '../crawl/url.ts'
import { hits } from '../graph/hits.ts'
import { type LinkGraph, LinkList } from '../graph/link-graph.ts'
import { TEMPLATE_PAGES } from '../graph/navigation.ts'
import { MAX_ALIAS_HOPS } from './nodes.ts'

/** Kleinberg's bound on the pages that each result brings in by being linked from them. */
const LINKS_IN = 50
const LINKS_OUT = 100
/** A link between a result and another page, against 1 between two results. It keeps the scores on the topic. */
const OUTER_WEIGHT = 0.25

interface Page {
  id: number
  url: string
  title: string
  host: number
  siteWide: boolean
}

/** The best hubs and authorities among a query's results and the pages that link to them or from them. */
export async function hubsAndAuthorities(
  sql: ISql,
  results: string[],
  limit: number,
): Promise<HubsAndAuthorities> {
  const roots = new Set(results.map(urlId))
  const found = await linksAround(sql, [...roots])
  const pages = await sql<Page[]>`
    SELECT frontier.id, pages.url, left(title, 200) AS title, host_id AS host, site_wide IS TRUE AS "siteWide"
    FROM frontier JOIN pages ON pages.url = frontier.url LEFT JOIN page_ranks ON page_id = pages.id
    WHERE frontier.id = ANY(${[...new Set(found.flat())]}::int8[]) ORDER BY pages.url`
  const numbers = new Map(pages.map(({ id }, number) => [id, number]))
  const list = new LinkList()
  for (const ends of found) {
    const [source, target] = ends.map((id) => numbers.get(id))
    if (source !== undefined && target !== undefined) list.add(source, target)
  }
  const graph = list.toGraph(pages.length)
  const { starts, sources } = graph
  const weights = weigh(graph, pages, roots)

  const scores = hits(graph, weights)
  const [hubs, authorities] = [best(scores.hubs, limit), best(scores.authorities, limit)]
  const scored = (page: number, all: Float64Array) => ({
    url: pages[page].url,
    title: pages[page].title,
    score: all[page],
  })
  return {
    hubs: hubs.map((page) => scored(page, scores.hubs)),
    authorities: authorities.map((page) => scored(page, scores.authorities)),
    links: authorities.flatMap((target) =>
      hubs
        .filter((hub) => sources.subarray(starts[target], starts[target + 1]).includes(hub))
        .map((hub) => ({ from: pages[hub].url, to: pages[target].url })),
    ),
  }
}

/** A site's template says nothing of a topic, and little where it leads from one result to another. */
function weigh({ starts, sources }: LinkGraph, pages: Page[], roots: Set<number>): Float32Array {
  const weights = new Float32Array(sources.length)
  for (const [number, target] of pages.entries()) {
    const [first, end] = [starts[number], starts[number + 1]]
    for (let link = first; link < end; link++) {
      const source = pages[sources[link]]
      const isInner = roots.has(source.id) && roots.has(target.id)
      if (!target.siteWide || source.host !== target.host) weights[link] = isInner ? 1 : OUTER_WEIGHT
      else if (isInner) weights[link] = Math.min(1, TEMPLATE_PAGES / (end - first))
    }
  }
  return weights
}

/** Pages outside the strongest community are left with scores that are only not yet 0. */
function best(scores: Float64Array, limit: number): number[] {
  const pages = [...scores.keys()].filter((page) => scores[page] > 1e-6)
  return pages.sort((a, b) => scores[b] - scores[a]).slice(0, limit)
}

/** The links from and to these pages, as URL ids. One to a redirect or a duplicate ends at the page behind it. */
async function linksAround(sql: ISql, roots: number[]): Promise<[source: number, target: number][]> {
  const isAlias = sql`state IN ('redirect', 'duplicate') AND hops < ${MAX_ALIAS_HOPS}`
  const rows = await sql`
    WITH RECURSIVE names (id, root, hops) AS (
      SELECT id, id, 0 FROM unnest(${roots}::int8[]) AS id
      UNION ALL
      SELECT alias.id, root, hops + 1 FROM names
      JOIN (SELECT id, target_id, state FROM frontier) alias ON target_id = names.id WHERE ${isAlias}
    ), outward (source, target, hops) AS (
      SELECT source_id, target, 0 FROM links, unnest(targets) WITH ORDINALITY AS given (target, place)
      WHERE source_id = ANY(${roots}::int8[]) AND (place <= ${LINKS_OUT} OR target = ANY(${roots}::int8[]))
      UNION ALL
      SELECT source, target_id, hops + 1 FROM outward
      JOIN (SELECT id, target_id, state FROM frontier) alias ON alias.id = target WHERE ${isAlias}
    ), citing AS (
      SELECT DISTINCT source_id FROM names, LATERAL (
        -- OFFSET 0 keeps the limit from tempting the planner into a scan of every page's links.
        SELECT source_id FROM (SELECT source_id FROM links WHERE targets @> ARRAY[names.id] OFFSET 0) holders
        LIMIT ${LINKS_IN}) first
    )
    SELECT source, target FROM outward
    UNION
    SELECT source_id, root FROM citing JOIN links USING (source_id), unnest(targets) AS target JOIN names ON names.id = target`.values()
  return [...rows] as [number, number][]
}
