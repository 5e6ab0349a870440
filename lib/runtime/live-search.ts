import { type LiveSearcher, liveIndex } from '../pipeline/live-searcher.ts'
import { createSearchService } from '../search/service.ts'
import type { SearchService } from '../search/types.ts'
import type { Lexicon } from '../text/lexicon.ts'
import { liveLexicon } from '../words/live-lexicon.ts'
import type { Context } from './context.ts'

/** The search service of a web process. It follows the commits and the operator's words. */
export async function liveSearch(context: Context): Promise<SearchService> {
  const [index, lexicon] = await Promise.all([context.use(liveIndex), context.use(liveLexicon)])
  return searchOver(index, () => lexicon.current)
}

/** A search service that answers from the other segments when one turns out to be damaged. */
export function searchOver(index: LiveSearcher, lexicon: () => Lexicon): SearchService {
  const service = createSearchService(index.searcher, { lexicon })
  return {
    ...service,
    search: (request) => index.surviving(() => service.search(request)),
    suggest: (typed, limit) => index.surviving(() => service.suggest(typed, limit)),
  }
}
