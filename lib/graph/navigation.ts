import type { LinkGraph } from './link-graph.ts'

/** A link that more than this share of a site's pages carry is part of its template, not a writer's choice. */
const TEMPLATE_SHARE = 0.25
/** Fewer pages than this agree by chance. */
export const TEMPLATE_PAGES = 8

/**
 * A weight for each link of the graph. The copies of a site-wide link (a menu, a footer) share the weight of
 * `TEMPLATE_PAGES` ordinary links, however large the site. `sites[page]` numbers each page's site from 0.
 */
export function navigationWeights(
  { pages, starts, sources }: LinkGraph,
  sites: ArrayLike<number>,
): Float32Array {
  const siteSizes = new Uint32Array(pages)
  for (let page = 0; page < pages; page++) siteSizes[sites[page]]++
  const weights = new Float32Array(sources.length)
  const copies = new Uint32Array(pages)
  for (let target = 0; target < pages; target++) {
    const [first, end] = [starts[target], starts[target + 1]]
    for (let link = first; link < end; link++) copies[sites[sources[link]]]++
    for (let link = first; link < end; link++) {
      const site = sites[sources[link]]
      const siteWide = copies[site] > Math.max(TEMPLATE_PAGES, siteSizes[site] * TEMPLATE_SHARE)
      weights[link] = siteWide ? TEMPLATE_PAGES / copies[site] : 1
    }
    for (let link = first; link < end; link++) copies[sites[sources[link]]] = 0
  }
  return weights
}
