import type { Condition, Phrase } from '../../query/condition.ts'
import type { Searcher } from '../../query/searcher.ts'
import type { Term } from '../../text/terms.ts'
import type { Candidate } from '../candidate.ts'
import type { Ranker } from '../listing.ts'
import { partsOf } from '../needles.ts'
import { isIdeographic, phrasesIn, type Reading } from '../reading.ts'
import { shown } from './evidence.ts'

/** The belief that a page is about a term that it lacks, as in the InQuery system. */
const DEFAULT_BELIEF = 0.4

/** A node of the network: the belief, from 0 to 1, that a document meets some need. */
type Belief = (doc: number) => number

const sum =
  (parents: Belief[]): Belief =>
  (doc) =>
    parents.reduce((total, belief) => total + belief(doc), 0) / parents.length
const and =
  (parents: Belief[]): Belief =>
  (doc) =>
    parents.reduce((product, belief) => product * belief(doc), 1)
const not =
  (parent: Belief): Belief =>
  (doc) =>
    1 - parent(doc)
const or = (parents: Belief[]): Belief => not(and(parents.map(not)))

/** An inference network. The query's operators combine its terms' beliefs, and its words are summed. */
export function inference(searcher: Searcher, { plan }: Reading): Ranker {
  function ofTerm(term: Term): Belief {
    const view = searcher.term(term)
    const rarity = Math.log((searcher.size + 0.5) / Math.max(1, view.df)) / Math.log(searcher.size + 1)
    return (doc) => DEFAULT_BELIEF + (1 - DEFAULT_BELIEF) * view.impact(doc) * rarity
  }

  function ofPhrase(phrase: Phrase): Belief {
    const characters = partsOf(phrase).flatMap((part) => (isIdeographic(part) ? [...part] : []))
    return sum([...new Set([...phrase.terms, ...characters])].map(ofTerm))
  }

  function ofCondition(condition: Condition): Belief {
    switch (condition.kind) {
      case 'phrase':
        return ofPhrase(condition)
      case 'filter': {
        const passes = searcher.matcher(condition)
        return (doc) => Number(passes(doc))
      }
      case 'not':
        return not(ofCondition(condition.of))
      default:
        return (condition.kind === 'all' ? and : or)(condition.of.map(ofCondition))
    }
  }

  // Every hit meets the filters and exclusions, so they would add the same to each score.
  const needs = [...plan.words.map((word) => word.condition), ...plan.required].flatMap((condition) => {
    const name = phrasesIn(condition).map((phrase) => partsOf(phrase).map(shown).join(' '))
    return name.length > 0 ? { name: name.join(' | '), belief: ofCondition(condition) } : []
  })

  function score(candidate: Candidate): void {
    for (const { name, belief } of needs) candidate.add('belief', belief(candidate.doc) / needs.length, name)
  }

  return { score: (window) => window.forEach(score) }
}
