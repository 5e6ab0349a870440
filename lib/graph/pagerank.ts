import type { LinkGraph } from './link-graph.ts'

/** Brin and Page's chance that a reader follows a link. */
const DAMPING = 0.85
/** The sum of all changes in a round. Each round shrinks it by `DAMPING` or more, so 90 rounds always reach it. */
const TOLERANCE = 1e-6

/**
 * PageRank by power iteration; the ranks sum to 1. A page shares its rank among its links by their weights.
 * Where these sum to less than 1 (a dangling page, or one with only discounted links), the rest goes to all pages.
 */
export function pageRank(graph: LinkGraph, weights: Float32Array): Float64Array {
  const { pages, sources } = graph
  const divisors = new Float64Array(pages)
  for (let link = 0; link < sources.length; link++) divisors[sources[link]] += weights[link]
  for (let page = 0; page < pages; page++) divisors[page] = Math.max(1, divisors[page])

  const ranks = new Float64Array(pages).fill(1 / pages)
  const shares = new Float64Array(pages)
  const received = new Float64Array(pages)
  for (let change = 1; change > TOLERANCE; ) {
    for (let page = 0; page < pages; page++) shares[page] = (DAMPING * ranks[page]) / divisors[page]
    const spread = (1 - followLinks(graph, weights, shares, received)) / pages
    change = 0
    for (let page = 0; page < pages; page++) {
      change += Math.abs(received[page] + spread - ranks[page])
      ranks[page] = received[page] + spread
    }
  }
  return ranks
}

/** Fills `received`, and answers its sum. */
function followLinks(
  { pages, starts, sources }: LinkGraph,
  weights: Float32Array,
  shares: Float64Array,
  received: Float64Array,
): number {
  let total = 0
  for (let page = 0, link = 0; page < pages; page++) {
    let sum = 0
    for (const end = starts[page + 1]; link < end; link++) sum += shares[sources[link]] * weights[link]
    received[page] = sum
    total += sum
  }
  return total
}
