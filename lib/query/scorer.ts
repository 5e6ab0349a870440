import type { PostingList } from './posting-list.ts'

/** A term of a query in one partition. It adds `weight` times its impact to a document's score. */
export interface Scorer {
  readonly list: PostingList
  /** A whole number, so that a score is the same in whatever order it is summed. */
  readonly weight: number
  /** The most that it can add. */
  readonly bound: number
  readonly isRequired: boolean
}

export function sumOfBounds(scorers: readonly Scorer[], from: number): number {
  let sum = 0
  for (let index = from; index < scorers.length; index++) sum += scorers[index].bound
  return sum
}

/** Whether the document has one of the first `count` terms. */
export function hasAny(scorers: readonly Scorer[], count: number, doc: number): boolean {
  for (let index = 0; index < count; index++) if (scorers[index].list.impact(doc) > 0) return true
  return false
}
