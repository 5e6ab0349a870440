import type { SearchAnswer } from '../search/types.ts'
import { fold } from '../text/fold.ts'
import { printable } from './display.ts'

/** Longer queries are sentences, and more likely to be private than popular. */
const MAX_SHOWN_LENGTH = 40
/** With `|` or `-`, any text at all can ride on a word that has hits. */
const OPERATOR = /[|:"“”《》()]|(^|\s)-|\sOR\s/

/** The spelling under which a query is counted. */
export function normaliseQuery(query: string): string {
  return printable(query).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim()
}

/** Whether a search counts towards showing its query to others: plain words that one page has all of. */
export function isShowable({
  query,
  hits,
  correction,
}: Pick<SearchAnswer, 'query' | 'hits' | 'correction'>): boolean {
  return (
    correction === null &&
    hits[0]?.match === 'full' &&
    query.length <= MAX_SHOWN_LENGTH &&
    !OPERATOR.test(query.normalize('NFKC'))
  )
}

/** Folded and without spaces or punctuation, which are the usual ways around a block. */
function blockKey(text: string): string {
  // A sign after a letter stays, so that blocking `c#` does not block every query with a c.
  return fold(text).replace(/[\s\p{C}]|(?<![a-z+])[+#]|[^\P{P}#]|[^\P{S}+]/gu, '')
}

export function blocker(terms: readonly string[]): (query: string) => boolean {
  const keys = terms.map(blockKey).filter(Boolean)
  if (keys.length === 0) return () => false
  return (query) => {
    const key = blockKey(query)
    return keys.some((blocked) => key.includes(blocked))
  }
}
