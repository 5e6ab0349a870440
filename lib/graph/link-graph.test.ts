import fc from 'fast-check'
import { DirectedGraph } from 'graphology'
import referenceHits from 'graphology-metrics/centrality/hits'
import referencePageRank from 'graphology-metrics/centrality/pagerank'
import { expect, test } from 'vitest'
import { hits } from './hits.ts'
import { LinkList } from './link-graph.ts'
import { navigationWeights } from './navigation.ts'
import { pageRank } from './pagerank.ts'

const PAGES = 30
const anyLinks = (minLength) =>
  fc.array(fc.tuple(fc.nat(PAGES - 1), fc.nat(PAGES - 1)), { minLength, maxLength: 700 })
const weightOf = (source, target) => 1 + ((source * 7 + target) % 3)

function graphOf(links, pages = PAGES) {
  const list = new LinkList()
  for (const [source, target] of links) list.add(source, target)
  return list.toGraph(pages)
}

function weighted(links) {
  const graph = graphOf(links)
  const weights = new Float32Array(graph.sources.length)
  for (let page = 0; page < PAGES; page++)
    for (let link = graph.starts[page]; link < graph.starts[page + 1]; link++)
      weights[link] = weightOf(graph.sources[link], page)
  const reference = new DirectedGraph()
  for (let page = 0; page < PAGES; page++) reference.addNode(page)
  for (const [source, target] of links)
    if (source !== target) reference.mergeEdge(source, target, { weight: weightOf(source, target) })
  return { graph, weights, reference }
}

test('PageRank agrees with graphology, with dangling pages, repeated links and self-links', () => {
  const agrees = (links) => {
    const { graph, weights, reference } = weighted(links)
    const expected = referencePageRank(reference, {
      getEdgeWeight: 'weight',
      tolerance: 1e-12,
      maxIterations: 1000,
    })
    for (const [page, rank] of pageRank(graph, weights).entries()) expect(rank).toBeCloseTo(expected[page], 5)
  }
  fc.assert(fc.property(fc.oneof(anyLinks(0), anyLinks(520)), agrees), { seed: 1, numRuns: 40 })
})

test('HITS agrees with graphology', () => {
  const agrees = (links) => {
    const { graph, weights, reference } = weighted(links)
    const expected = referenceHits(reference, { tolerance: 1e-10, maxIterations: 10_000 })
    const { hubs, authorities } = hits(graph, weights)
    for (let page = 0; page < PAGES; page++) {
      expect(hubs[page]).toBeCloseTo(expected.hubs[page], 5)
      expect(authorities[page]).toBeCloseTo(expected.authorities[page], 5)
    }
  }
  fc.assert(fc.property(anyLinks(100), agrees), { seed: 2, numRuns: 20 })
})

test('without links nothing is a hub or an authority', () => {
  const { hubs, authorities } = hits(graphOf([], 2), new Float32Array())
  expect([...hubs, ...authorities]).toEqual([0, 0, 0, 0])
})

test('an article that a fifth of the pages cite outranks the footer link that all of them carry', () => {
  const [footer, article] = [0, 1]
  const links = []
  for (let page = 0; page < 200; page++) links.push([page, footer], ...(page % 5 ? [] : [[page, article]]))
  const graph = graphOf(links, 200)
  const plain = pageRank(graph, new Float32Array(graph.sources.length).fill(1))
  const discounted = pageRank(graph, navigationWeights(graph, new Uint32Array(200)))
  expect(plain[footer]).toBeGreaterThan(discounted[footer] * 3)
  expect(discounted.reduce((sum, rank) => sum + rank)).toBeCloseTo(1, 9)
  const withoutReturn = graphOf(
    links.filter(([source]) => source > article),
    200,
  )
  const ranks = pageRank(withoutReturn, navigationWeights(withoutReturn, new Uint32Array(200)))
  expect(ranks[article]).toBeGreaterThan(ranks[footer])
})

test('the same link from many different sites is not navigation', () => {
  const graph = graphOf(
    Array.from({ length: 50 }, (_, page) => [page, 0]),
    50,
  )
  const sites = Array.from({ length: 50 }, (_, page) => page)
  expect(new Set(navigationWeights(graph, sites))).toEqual(new Set([1]))
})
