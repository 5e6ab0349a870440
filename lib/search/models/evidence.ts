import type { Searcher } from '../../query/searcher.ts'
import type { TermView } from '../../query/term-view.ts'
import { exactly, exactWord, stemOf, type Term } from '../../text/terms.ts'
import { COMPOUND, NEXT_CHARACTER, tokenize, WORD } from '../../text/tokenize.ts'
import { isIdeographic, type Reading } from '../reading.ts'
import type { Role } from '../types.ts'

export interface Evidence {
  role: Role
  view: TermView
  /** Its idf, or for a synonym the share of that which the engine allows. */
  rarity: number
  /** How much the query dwells on it: 1 for a word that it has once. */
  emphasis: number
}

/** What each further use of a word in the query adds to its emphasis. */
const REPEAT_EMPHASIS = 0.6
/** A Chinese word shares this among its characters, so that a long word does not drown a short one. */
const WORD_EMPHASIS = 0.8
/** A rare word may be spelt with common characters, so their idf moves this far towards their pair's, in ratio. */
const PAIR_SHARE = 1 / 3

/** The terms whose presence in a page speaks for it: those that the engine ranked by, and finer ones. */
export function evidenceFor(searcher: Searcher, { plan, wanted }: Reading): Evidence[] {
  const evidence = new Map<Term, Evidence>()
  const add = (role: Role, term: Term, share = 1, most = Number.POSITIVE_INFINITY): Evidence => {
    let known = evidence.get(term)
    if (!known) {
      const view = searcher.term(term)
      known = { role, view, rarity: share * Math.min(most, view.idf), emphasis: 1 }
      evidence.set(term, known)
    }
    return known
  }
  const typed = plan.terms
    .filter(({ weight, standsFor }) => weight === 1 && !standsFor)
    .map(({ term }) => term)
  for (const term of typed) {
    const isRepeated = evidence.has(term)
    const known = add(isIdeographic(term) && [...term].length > 1 ? 'pairs' : 'words', term)
    if (isRepeated) known.emphasis += REPEAT_EMPHASIS
  }
  const pairs = [...evidence.values()].filter(({ role, view }) => role === 'pairs' && view.df > 0)
  for (const character of new Set(typed.filter(isIdeographic).join(''))) {
    const word = plan.words.find(({ text }) => text.includes(character))?.text ?? wanted
    const known = add('characters', character)
    known.emphasis += WORD_EMPHASIS / word.length
    const pair = pairs.find(({ view }) => view.term.includes(character))
    if (pair && known.role === 'characters') known.emphasis *= (pair.rarity / known.rarity) ** PAIR_SHARE
  }
  for (const { term, weight, standsFor } of plan.terms) {
    if (standsFor) add('synonyms', term, weight, Math.min(...standsFor.map((one) => searcher.term(one).idf)))
    else add('adjacent words', term)
  }
  const tokens = tokenize(wanted)
  let compoundEnd = 0
  tokens.forEach(({ kind, text, start, end }, index) => {
    if (kind === NEXT_CHARACTER) add('stop words', tokens[index - 1].text + text)
    if (kind === COMPOUND) compoundEnd = end
    if (kind !== WORD && kind !== COMPOUND) return
    if (typed.includes(stemOf(text))) add('word forms', exactly(text))
    else if (start < compoundEnd) add('parts', stemOf(text))
  })
  return [...evidence.values()].filter(({ view }) => view.df > 0)
}

/** A term as an explanation shows it. */
export const shown = (term: Term): string => exactWord(term) ?? term
