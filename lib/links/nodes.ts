import type { ISql } from 'postgres'
import { IdTable } from '../graph/id-table.ts'

const BATCH = 10_000
/** As many redirects in a row as the crawler follows, and a duplicate at their end. */
export const MAX_ALIAS_HOPS = 12

/** The crawled pages, numbered from 0. One that says `noindex` is not stored, but its links count. */
export interface Nodes {
  /** By URL id. A redirect or a duplicate has the number of the page that it stands for. */
  numbers: IdTable
  sites: number[]
  /** 0 where no page is stored. */
  pageIds: number[]
  /** What the last run stored: the link score or -1, and `anchorDigest` of the link texts. */
  scores: number[]
  digests: number[]
}

export async function readNodes(sql: ISql): Promise<Nodes> {
  const nodes: Nodes = { numbers: new IdTable(), sites: [], pageIds: [], scores: [], digests: [] }
  const sites = new Map<number, number>()
  const rows = sql`
    SELECT frontier.id, host_id, coalesce(pages.id, 0), coalesce(link_score, -1),
      ('x' || left(md5(coalesce(pages.anchors, '')), 12))::bit(48)::int8
    FROM frontier LEFT JOIN links ON source_id = frontier.id LEFT JOIN pages ON pages.url = frontier.url
    WHERE state = 'indexed' OR source_id IS NOT NULL`.values()
  for await (const batch of rows.cursor(BATCH)) {
    for (const [id, host, pageId, score, digest] of batch) {
      if (!sites.has(host)) sites.set(host, sites.size)
      nodes.numbers.set(id, nodes.sites.push(sites.get(host) as number) - 1)
      nodes.pageIds.push(pageId)
      nodes.scores.push(score)
      nodes.digests.push(digest)
    }
  }
  await addAliases(sql, nodes.numbers)
  return nodes
}

async function addAliases(sql: ISql, numbers: IdTable): Promise<void> {
  const targets = new Map<number, number>()
  const rows = sql`
    SELECT id, target_id FROM frontier WHERE target_id IS NOT NULL AND state IN ('redirect', 'duplicate')`
  for await (const batch of rows.cursor(BATCH)) for (const row of batch) targets.set(row.id, row.target_id)
  for (const alias of targets.keys()) {
    let id = alias
    for (let hops = 0; hops < MAX_ALIAS_HOPS && numbers.get(id) === undefined; hops++)
      id = targets.get(id) ?? id
    const number = numbers.get(id)
    if (number !== undefined) numbers.set(alias, number)
  }
}
