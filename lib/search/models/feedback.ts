import type { Searcher } from '../../query/searcher.ts'
import { fold } from '../../text/fold.ts'
import { stemOf, type Term } from '../../text/terms.ts'
import { byRank, type Candidate } from '../candidate.ts'
import { isIdeographic } from '../reading.ts'

/** Fewer matches are all on the first page, and too few to agree on a subject. */
const FEWEST_MATCHES = 10
/** More sources or terms gained nothing, and each term costs a posting list. */
const SOURCES = 3
const TERMS = 8
/** A source counts by this power of its share of the best score, so a clear winner speaks alone. */
const SHARPNESS = 4
/** A page's last keyword counts about half as much as its first. */
const PLACE_DISCOUNT = 1 / 12
const WEIGHT = 0.7

/** A Chinese word's last pair names its kind, as 大学 in 北京大学. */
function termOf(keyword: string): Term {
  const word = fold(keyword)
  return isIdeographic(word) ? word.slice(-2) : stemOf(word)
}

/** Pseudo-relevance feedback: pages gain by having the keywords of the best few. It brings in no further page. */
export function addFeedback(searcher: Searcher, window: readonly Candidate[], best: number): void {
  if (window.length < FEWEST_MATCHES || best === 0) return
  const votes = new Map<Term, number>()
  for (const { page, score } of window.toSorted(byRank).slice(0, SOURCES)) {
    page.keywords?.forEach((keyword, place) => {
      const term = termOf(keyword)
      const vote = (score / best) ** SHARPNESS * Math.max(0, 1 - PLACE_DISCOUNT * place)
      votes.set(term, (votes.get(term) ?? 0) + vote)
    })
  }
  const subject = [...votes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, TERMS)
    .map(([term, vote]) => {
      const view = searcher.term(term)
      return { view, weight: vote * view.idf }
    })
  const total = subject.reduce((sum, { weight }) => sum + weight, 0)
  if (total === 0) return
  for (const candidate of window) {
    let likeness = 0
    for (const { view, weight } of subject) likeness += weight * view.impact(candidate.doc)
    candidate.add('feedback', (WEIGHT * best * likeness) / total)
  }
}
