import type { Term } from '../text/terms.ts'
import type { Filter } from './filter.ts'

/** Each term at its offset from a common start. A word is a phrase of one term. */
export interface Phrase {
  readonly kind: 'phrase'
  readonly terms: readonly Term[]
  readonly offsets: readonly number[]
  readonly inTitle: boolean
}

/** Which documents match. It says nothing of their order. */
export type Condition =
  | Phrase
  | { readonly kind: 'all' | 'any'; readonly of: readonly Condition[] }
  | { readonly kind: 'not'; readonly of: Condition }
  | { readonly kind: 'filter'; readonly filter: Filter }

/** Of no conditions, it matches every document. */
export const all = (of: readonly Condition[]): Condition => (of.length === 1 ? of[0] : { kind: 'all', of })
/** Of no conditions, it matches none. */
export const any = (of: readonly Condition[]): Condition => (of.length === 1 ? of[0] : { kind: 'any', of })
export const not = (of: Condition): Condition => ({ kind: 'not', of })
export const filtered = (filter: Filter): Condition => ({ kind: 'filter', filter })

const AT_START = [0]
export const hasTerm = (term: Term): Phrase => ({
  kind: 'phrase',
  terms: [term],
  offsets: AT_START,
  inTitle: false,
})

/** Whether postings alone decide it, with no positions. */
export const isPlainTerm = (condition: Condition): condition is Phrase & { terms: [Term] } =>
  condition.kind === 'phrase' && condition.terms.length === 1 && !condition.inTitle

/** Whether every match holds one of the terms. */
export function needsOneOf(condition: Condition, terms: readonly Term[]): boolean {
  if (condition.kind === 'phrase') return condition.terms.some((term) => terms.includes(term))
  if (condition.kind === 'all') return condition.of.some((part) => needsOneOf(part, terms))
  return condition.kind === 'any' && condition.of.every((part) => needsOneOf(part, terms))
}
