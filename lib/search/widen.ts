import { all, any, hasTerm } from '../query/condition.ts'
import { standardDictionary } from '../text/dictionary.ts'
import { HAN_RUNS } from '../text/han.ts'
import { wordsOver } from './boundaries.ts'
import type { Candidate } from './candidate.ts'
import { Marker } from './marks.ts'
import type { Retrieval } from './retrieval.ts'

/** With a first page of matches, nothing weaker is looked for. */
const FEW = 10
const TRIED = 20
const MAX_READ = 2000

/** Pages that have no word of the query, but one of its characters as a word of its own: 一只狗 for 小狗. */
export function widen(retrieval: Retrieval, found: readonly Candidate[]): Candidate[] {
  if (found.length >= FEW) return []
  const { words, required } = retrieval.plan
  const characters = [...new Set(words.flatMap(({ text }) => text.match(HAN_RUNS) ?? []).join(''))]
  if (characters.length < 2) return []
  const marker = new Marker(characters.map((character, word) => ({ parts: [character], word, weight: 1 })))
  const condition = all([...required, any(characters.map(hasTerm))])
  const terms = characters.map((term) => ({ term, weight: 1 }))
  return retrieval.besides(found, condition, 'characters', TRIED, terms).filter(({ page }) => {
    const text = `${page.title}\n${page.text.slice(0, MAX_READ)}`
    return marker.find(text).some(({ start, end }) => {
      const [word] = wordsOver(text, start, end).words
      return word.length === 1 && /^[nva]/.test(standardDictionary().tag(word) ?? '')
    })
  })
}
