import type { Searcher } from '../../query/searcher.ts'
import { exactWord, stemOf, type Term } from '../../text/terms.ts'
import { NEXT_CHARACTER, Tokenizer } from '../../text/tokenize.ts'
import type { Candidate } from '../candidate.ts'
import type { Ranker } from '../listing.ts'
import type { Reading } from '../reading.ts'
import { evidenceFor } from './evidence.ts'

/** A page's vector is that of its title and this much of its text. The index keeps no vector lengths. */
const MAX_READ = 50_000

const tokenizer = new Tokenizer()

/** How often each character, pair and stem occurs. */
function frequenciesOf(text: string): Map<Term, number> {
  const frequencies = new Map<Term, number>()
  const count = (term: Term): void => void frequencies.set(term, (frequencies.get(term) ?? 0) + 1)
  tokenizer.scan(text)
  for (let token = 0, previous = ''; token < tokenizer.count; token++) {
    const word = tokenizer.text(token)
    count(stemOf(word))
    if (tokenizer.kinds[token] === NEXT_CHARACTER) count(previous + word)
    previous = word
  }
  return frequencies
}

/** The vector-space model: the cosine between a page's log frequencies and the query's idfs (SMART's lnc.ltc). */
export function tfidf(searcher: Searcher, reading: Reading): Ranker {
  const query = new Map<Term, number>()
  for (const { role, view, rarity } of evidenceFor(searcher, reading)) {
    const form = exactWord(view.term)
    if (role !== 'word forms') query.set(form === undefined ? view.term : stemOf(form), rarity)
  }
  const queryLength = Math.hypot(...query.values())

  function score(candidate: Candidate): void {
    const { title, text } = candidate.page
    const frequencies = frequenciesOf(`${title}\n${text.slice(0, MAX_READ)}`)
    let squares = 0
    for (const frequency of frequencies.values()) squares += (1 + Math.log(frequency)) ** 2
    for (const [term, weight] of query) {
      const frequency = frequencies.get(term)
      if (!frequency) continue
      candidate.add('cosine', (weight * (1 + Math.log(frequency))) / (queryLength * Math.sqrt(squares)), term)
    }
  }

  return { score: (window) => window.forEach(score) }
}
