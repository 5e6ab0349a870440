import { hash } from 'node:crypto'
import type { ISql, Sql } from 'postgres'
import { AnchorTexts } from '../graph/anchors.ts'
import { type LinkGraph, LinkList } from '../graph/link-graph.ts'
import { navigationWeights } from '../graph/navigation.ts'
import { pageRank } from '../graph/pagerank.ts'
import type { PageSignals } from '../pipeline/page.ts'
import { setSignals } from '../pipeline/pages.ts'
import { type Nodes, readNodes } from './nodes.ts'

/** Pages read or written at a time. A page may have thousands of links. */
const PAGES_READ = 500
const PAGES_WRITTEN = 2000
/** A page with this many times the average PageRank scores 0.5; the average page scores 0.25. */
const HALF_SCORE_RANK = 3
/** A new score has its page indexed again, which a smaller change than this is not worth. */
const SCORE_TOLERANCE = 0.02

export interface LinkAnalysis {
  nodes: Nodes
  /** As multiples of the average page's. */
  ranks: Float64Array
  siteWide: Uint8Array
  anchors: AnchorTexts
}

export const linkScore = (rank: number): number => rank / (rank + HALF_SCORE_RANK)

const anchorDigest = (anchors: string): number => Number.parseInt(hash('md5', anchors).slice(0, 12), 16)

/** Computes PageRank and link texts from the crawl's links, and stores them with the pages. */
export async function analyzeLinks(sql: Sql): Promise<void> {
  const analysis = await computeLinks(sql)
  await saveRanks(sql, analysis)
  await saveSignals(sql, analysis)
}

export async function computeLinks(sql: Sql): Promise<LinkAnalysis> {
  const { nodes, graph, anchors } = await sql.begin(
    'isolation level repeatable read read only',
    async (tx) => {
      // A cursor is otherwise planned for its first rows.
      await tx`SET LOCAL cursor_tuple_fraction = 1`
      const nodes = await readNodes(tx)
      return { nodes, ...(await readLinks(tx, nodes)) }
    },
  )
  const weights = navigationWeights(graph, nodes.sites)
  const siteWide = Uint8Array.from(nodes.sites, (_, page) =>
    Number(weights.subarray(graph.starts[page], graph.starts[page + 1]).some((weight) => weight < 1)),
  )
  return { nodes, ranks: pageRank(graph, weights).map((rank) => rank * graph.pages), siteWide, anchors }
}

async function readLinks(
  sql: ISql,
  { numbers, sites }: Nodes,
): Promise<{ graph: LinkGraph; anchors: AnchorTexts }> {
  const links = new LinkList()
  const anchors = new AnchorTexts(sites)
  // Ids are hashes, so this order is a shuffle, and the same one in every run.
  const rows =
    sql`SELECT source_id, to_json(targets), to_json(anchors) FROM links ORDER BY source_id`.values()
  for await (const batch of rows.cursor(PAGES_READ)) {
    for (const [id, targets, texts] of batch) {
      const source = numbers.get(id)
      if (source === undefined) continue
      for (let at = 0; at < targets.length; at++) {
        const target = numbers.get(targets[at])
        if (target === undefined || target === source) continue
        links.add(source, target)
        anchors.add(target, texts[at])
      }
    }
  }
  return { graph: links.toGraph(sites.length), anchors }
}

/** The numbers of the nodes that are stored pages, in batches. */
function* storedNodes({ pageIds }: Nodes): Generator<number[]> {
  // In the order of the table, so that each of its blocks is written once.
  const stored = [...pageIds.keys()]
    .filter((node) => pageIds[node] > 0)
    .sort((a, b) => pageIds[a] - pageIds[b])
  for (let start = 0; start < stored.length; start += PAGES_WRITTEN)
    yield stored.slice(start, start + PAGES_WRITTEN)
}

export async function saveRanks(sql: Sql, { nodes, ranks, siteWide }: LinkAnalysis): Promise<void> {
  await sql.begin(async (tx) => {
    await tx`DELETE FROM page_ranks`
    for (const batch of storedNodes(nodes)) {
      await tx`
        INSERT INTO page_ranks SELECT id, rank, site_wide = 1 FROM unnest(
          ${batch.map((node) => nodes.pageIds[node])}::int[], ${batch.map((node) => ranks[node])}::real[],
          ${batch.map((node) => siteWide[node])}::int[]) AS given (id, rank, site_wide)`
    }
  })
}

/** Answers how many pages changed, each of which is then indexed again. */
export async function saveSignals(sql: Sql, { nodes, ranks, anchors }: LinkAnalysis): Promise<number> {
  let changed = 0
  for (const batch of storedNodes(nodes)) {
    const signals: PageSignals[] = []
    for (const node of batch) {
      const [score, texts] = [linkScore(ranks[node]), anchors.of(node)]
      const isKept =
        Math.abs(score - nodes.scores[node]) < SCORE_TOLERANCE && anchorDigest(texts) === nodes.digests[node]
      if (!isKept) signals.push({ id: nodes.pageIds[node], linkScore: score, anchors: texts || null })
    }
    if (signals.length > 0) changed += await setSignals(sql, signals)
  }
  return changed
}
