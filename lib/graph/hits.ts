import type { LinkGraph } from './link-graph.ts'

const TOLERANCE = 1e-8
/** Two communities of nearly equal strength converge slowly; by then their order within each is settled. */
const MAX_ROUNDS = 200

export interface HitsScores {
  hubs: Float64Array
  authorities: Float64Array
}

/** Kleinberg's hubs and authorities over weighted links. Each kind sums to 1, or to 0 where there are no links. */
export function hits({ pages, starts, sources }: LinkGraph, weights: Float32Array): HitsScores {
  let hubs = new Float64Array(pages).fill(1 / pages)
  const authorities = new Float64Array(pages)
  for (let round = 0, change = 1; round < MAX_ROUNDS && change > TOLERANCE; round++) {
    const next = new Float64Array(pages)
    for (let page = 0; page < pages; page++) {
      const [first, end] = [starts[page], starts[page + 1]]
      let authority = 0
      for (let link = first; link < end; link++) authority += hubs[sources[link]] * weights[link]
      for (let link = first; link < end; link++) next[sources[link]] += authority * weights[link]
      authorities[page] = authority
    }
    normalise(next)
    change = hubs.reduce((sum, hub, page) => sum + Math.abs(hub - next[page]), 0)
    hubs = next
  }
  normalise(authorities)
  return { hubs, authorities }
}

function normalise(scores: Float64Array): void {
  const total = scores.reduce((sum, score) => sum + score, 0)
  if (total > 0) for (let page = 0; page < scores.length; page++) scores[page] /= total
}
