import { QueryLimitError } from '../query/parse.ts'
import type { Searcher } from '../query/searcher.ts'
import { corrections } from '../text/corrections.ts'
import { standardDictionary } from '../text/dictionary.ts'
import type { Lexicon } from '../text/lexicon.ts'
import type { Candidate } from './candidate.ts'
import { vocabularyOf } from './index-vocabulary.ts'
import { Listing, type Ranker, WINDOW } from './listing.ts'
import { Bm25 } from './models/bm25.ts'
import { inference } from './models/inference.ts'
import { tfidf } from './models/tfidf.ts'
import { Needles } from './needles.ts'
import { Presenter } from './presenter.ts'
import { isIdeographic, type Reading, readQuery } from './reading.ts'
import { RELATED_SOURCES, relatedSearches } from './related.ts'
import { Retrieval, type RetrievalOptions } from './retrieval.ts'
import { likePage } from './similar.ts'
import { MAX_DEPTH, MAX_LIMIT, type Model, type SearchAnswer, type SearchRequest } from './types.ts'
import { widen } from './widen.ts'

const RANKERS: Record<
  Exclude<Model, 'boolean'>,
  (searcher: Searcher, reading: Reading, needles: Needles) => Ranker
> = {
  bm25: (searcher, reading, needles) => new Bm25(searcher, reading, needles),
  tfidf,
  inference,
}

/** Pages titled or worded just as the query join the window wherever the engine ranked them: a first page of each. */
const MAX_JOINING = 10

/** When not one word of so long a run is in the index, it is about something else, and no slip. */
const LONG_RUN = /\p{sc=Han}{5}/u

/** A query and the first of its matches. */
interface Found {
  reading: Reading
  retrieval: Retrieval
  window: Candidate[]
  correction: string | null
}

/** Answers one request. It never waits, so the index cannot change under it. */
export function search(searcher: Searcher, request: SearchRequest, lexicon?: Lexicon): SearchAnswer {
  const started = performance.now()
  const { query, offset = 0, limit = 10, model = 'bm25', fold = true } = request
  if (!(offset >= 0 && limit >= 0 && limit <= MAX_LIMIT && offset + limit <= MAX_DEPTH)) {
    throw new RangeError(`The limit may be at most ${MAX_LIMIT}, and offset + limit at most ${MAX_DEPTH}.`)
  }
  const { reading, retrieval, window, correction } = find(searcher, request, lexicon)
  const needles = new Needles(searcher, reading)
  const isRanked = model !== 'boolean' && retrieval.options.order === 'score'
  const listing = new Listing(
    retrieval,
    window,
    isRanked ? RANKERS[model](searcher, reading, needles) : undefined,
    fold,
  )
  listing.extendTo(Math.max(offset + limit, RELATED_SOURCES))
  const presenter = new Presenter(searcher, reading, needles)
  const hits = listing.hits
    .slice(offset, offset + limit)
    .map((candidate) => presenter.hit(candidate, listing.crowdedSites.has(candidate.site)))
  const total = listing.total()
  const related = relatedSearches(reading, listing.hits)
  return {
    query,
    tookMs: Math.ceil((performance.now() - started) * 1000) / 1000,
    total,
    hits,
    correction,
    related,
  }
}

function find(searcher: Searcher, request: SearchRequest, lexicon?: Lexicon): Found {
  const { query, model, sort, similar, explain = false, correct = true } = request
  const order: RetrievalOptions['order'] = sort === 'date' ? 'date' : model === 'boolean' ? 'index' : 'score'
  const options = { order, explain, fullOnly: model === 'boolean' }
  function retrieve(reading: Reading, correction: string | null = null): Found {
    const retrieval = new Retrieval(searcher, reading.plan, options)
    return { reading, retrieval, window: retrieval.first(WINDOW), correction }
  }

  const reading = readQuery(query, lexicon)
  if (similar) return { ...likePage(searcher, similar, reading.plan, options), correction: null }
  const typed = retrieve(reading)
  const { retrieval, window } = typed
  const isRanked = order === 'score' && !options.fullOnly
  if (isRanked && window.length === WINDOW && reading.wanted !== '') {
    window.push(...retrieval.titled(reading.wanted, window, MAX_JOINING))
    if (reading.expression && window[WINDOW - 1].tier === 'full')
      window.push(...retrieval.meeting(reading.expression, window, MAX_JOINING))
  }

  const mayCorrect = correct && window.length === 0 && !LONG_RUN.test(reading.wanted)
  const correctsFirst = mayCorrect && hasUnknownWord(reading)
  const early = correctsFirst ? corrected() : undefined
  if (early) return early
  if (isRanked) window.push(...widen(retrieval, window))
  return (mayCorrect && !correctsFirst && window.length === 0 && corrected()) || typed

  function corrected(): Found | undefined {
    for (const correction of corrections(query, vocabularyOf(searcher))) {
      try {
        const found = retrieve(readQuery(correction, lexicon), correction)
        if (found.window[0]?.tier === 'full') return found
      } catch (error) {
        // A correction may be longer than the limit that the typed query kept.
        if (!(error instanceof QueryLimitError)) throw error
      }
    }
    return undefined
  }
}

/** A non-word such as 按装 is likelier a slip than meant by its characters; a word such as 驾照 is not. */
const hasUnknownWord = ({ plan }: Reading): boolean =>
  plan.words.some(({ text }) => !isIdeographic(text) || !standardDictionary().has(text))
