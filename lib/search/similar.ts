import { any } from '../query/condition.ts'
import { fullMatch, type Plan } from '../query/plan.ts'
import { phraseOf } from '../query/plan-phrase.ts'
import type { Searcher } from '../query/searcher.ts'
import { extractKeywords } from '../text/keywords.ts'
import { tokenize } from '../text/tokenize.ts'
import type { Candidate } from './candidate.ts'
import type { Reading } from './reading.ts'
import { Retrieval, type RetrievalOptions } from './retrieval.ts'

/** Twice a page's stored keywords: with fewer, one shared rare word decides too much. */
const KEYWORDS = 16
/** Three pages of results, and fewer than a window, so that nothing is read beyond them. */
const MAX_SIMILAR = 30
/** A similar page scores this share of what the page itself does for its keywords. */
const LEAST_LIKENESS = 0.2

/** The other pages that share a page's keywords, among those that `within` matches if it asks anything. */
export function likePage(
  searcher: Searcher,
  url: string,
  within: Plan,
  options: RetrievalOptions,
): { reading: Reading; retrieval: Retrieval; window: Candidate[] } {
  const page = searcher.find(url)
  const keywords = page === undefined ? [] : extractKeywords(searcher.document(page), KEYWORDS)
  const phrases = keywords.map((keyword) => phraseOf(tokenize(keyword), false, false))
  const required = [any(phrases)]
  if (within.words.length + within.required.length > 0) required.push(fullMatch(within))
  const terms = phrases.flatMap((phrase) => phrase.terms.map((term) => ({ term, weight: 1 })))
  const plan = { terms, words: [], required }
  const views = terms.map(({ term }) => searcher.term(term))
  const ownScore = views.reduce((sum, view) => sum + view.idf * view.impact(page as number), 0)
  const retrieval = new Retrieval(searcher, plan, { ...options, order: 'score' })
  const window = retrieval
    .first(MAX_SIMILAR + 1)
    .filter(({ doc, firstScore }) => doc !== page && firstScore >= LEAST_LIKENESS * ownScore)
  return { reading: { typed: '', plan, wanted: '' }, retrieval, window: window.slice(0, MAX_SIMILAR) }
}
