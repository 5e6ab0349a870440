import { QueryLimitError } from '../query/parse.ts'
import type { Searcher } from '../query/searcher.ts'
import type { Lexicon } from '../text/lexicon.ts'
import { highlightsOf } from './marks.ts'
import { Needles } from './needles.ts'
import { type Reading, readQuery } from './reading.ts'
import { search } from './search.ts'
import { Suggester } from './suggest/suggester.ts'
import type { SearchService } from './types.ts'

/** A stored copy has marks in this much of its text: far more than anybody scrolls through. */
const MAX_MARKED = 1_000_000

export interface ServiceOptions {
  /** The operator's words as they are now. */
  lexicon?: () => Lexicon
}

/** The search service over a searcher, which may be refreshed at any time. */
export function createSearchService(searcher: Searcher, { lexicon }: ServiceOptions = {}): SearchService {
  const suggester = new Suggester(searcher)
  return {
    search: async (request) => search(searcher, request, lexicon?.()),
    suggest: (typed, limit = 10) => suggester.suggest(typed, limit),
    setPopular: (queries, blocked) => suggester.setPopular(queries, blocked),

    snapshot(url, query) {
      const doc = searcher.find(url)
      const page = doc === undefined ? undefined : searcher.document(doc)
      if (!page || page.meta?.noarchive || page.meta?.nosnippet) return undefined
      const marker = new Needles(searcher, readLeniently(query, lexicon?.())).marker('partial')
      const [title, text] = [page.title, page.text].map((part) =>
        highlightsOf(marker.find(part, 0, Math.min(part.length, MAX_MARKED))),
      )
      return { page, highlights: { title, text } }
    },
  }
}

/** A query past the limits marks nothing, and the page is still shown. */
function readLeniently(query: string, lexicon?: Lexicon): Reading {
  try {
    return readQuery(query, lexicon)
  } catch (error) {
    if (error instanceof QueryLimitError) return readQuery('')
    throw error
  }
}
