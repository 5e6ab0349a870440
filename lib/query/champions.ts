import { withRoom } from '../index/bits.ts'
import { type Bitmap, contains } from './bitmap.ts'
import type { Collector } from './collector.ts'
import { MAX_IMPACT } from './impact.ts'
import { docIn, impactIn } from './packed.ts'

/** Enough for a page of results under a filter that passes one document in twenty. */
const MOST_CHAMPIONS = 512
/** A shorter list is as quickly scanned. */
const FEWEST_POSTINGS = 64

const starts = new Int32Array(MAX_IMPACT + 1)
let chosen = new Int32Array(0)

export const championCount = (postings: number): number =>
  postings < FEWEST_POSTINGS ? 0 : Math.min(postings, MOST_CHAMPIONS)

/** The best of the postings, in the order in which a query of their term alone ranks them. */
export function championsOf(postings: Int32Array, count: number): Int32Array {
  const champions = new Int32Array(championCount(count))
  starts.fill(0)
  for (let index = 0; index < count; index++) starts[impactIn(postings[index])]++
  let lowest = MAX_IMPACT + 1
  for (let start = 0; start < champions.length; ) {
    const size = starts[--lowest]
    starts[lowest] = start
    start += size
  }
  for (let index = 0; index < count; index++) {
    const impact = impactIn(postings[index])
    if (impact >= lowest && starts[impact] < champions.length) champions[starts[impact]++] = postings[index]
  }
  return champions
}

/** Answers a query of one term from its champions, if enough of them are allowed. Says whether it did. */
export function offerChampions(
  champions: Int32Array,
  weight: number,
  allowed: Bitmap,
  collector: Collector,
): boolean {
  const { limit } = collector
  if (limit > champions.length) return false
  chosen = withRoom(chosen, limit)
  let count = 0
  for (let index = 0; index < champions.length && count < limit; index++) {
    if (contains(allowed, docIn(champions[index]))) chosen[count++] = champions[index]
  }
  if (count < limit) return false
  // Worst first, which is the order of the collector's heap.
  while (count-- > 0) collector.offer(docIn(chosen[count]), Math.imul(weight, impactIn(chosen[count])))
  return true
}
