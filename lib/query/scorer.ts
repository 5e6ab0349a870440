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

export function sumOfBounds(scorers: readonly Scorer[]): number {
  let sum = 0
  for (const { bound } of scorers) sum += bound
  return sum
}
