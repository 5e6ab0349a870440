import { addressOf } from '../index/address.ts'
import { any, filtered, not } from '../query/condition.ts'
import { fullMatch, type Plan } from '../query/plan.ts'
import { phraseOf } from '../query/plan-phrase.ts'
import type { Searcher } from '../query/searcher.ts'
import { extractKeywords } from '../text/keywords.ts'
import { tokenize } from '../text/tokenize.ts'
import type { Reading } from './reading.ts'

/** Twice a page's stored keywords: with fewer, one shared rare word decides too much. */
const KEYWORDS = 16

/** Asks for the other pages that share a page's keywords, among those that `within` matches if it asks anything. */
export function likePage(searcher: Searcher, url: string, within: Plan): Reading {
  const doc = searcher.find(url)
  const keywords = doc === undefined ? [] : extractKeywords(searcher.document(doc), KEYWORDS)
  const phrases = keywords.map((keyword) => phraseOf(tokenize(keyword), false, false))
  const { host, path } = addressOf(url)
  const required = [any(phrases), not(filtered({ name: 'inurl', value: `${host}${path}\n` }))]
  if (within.words.length + within.required.length > 0) required.push(fullMatch(within))
  const terms = phrases.flatMap((phrase) => phrase.terms.map((term) => ({ term, weight: 1 })))
  return { plan: { terms, words: [], required }, wanted: '' }
}
