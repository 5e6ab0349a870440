import { lowestBit } from '../index/bits.ts'
import type { Segment } from '../index/segment.ts'
import { candidatesOf } from './candidates.ts'
import type { Collector } from './collector.ts'
import type { Condition } from './condition.ts'
import { type Matcher, verifierOf } from './matcher.ts'
import type { Partition } from './partition.ts'

/** Newest first with undated documents last, most linked first, or as they were indexed. */
export type Order = 'date' | 'linkScore' | 'index'

const MAX_KEY = 2 ** 30 - 1
/** A key has 30 bits, so dates are ordered to the minute, from this one in the year 1019. */
const FIRST_MINUTE = -500_000_000
const BATCH = 256

function keysOf(segment: Segment, order: Order): (doc: number) => number {
  if (order === 'index') return () => 0
  const values = segment.numbers(order)
  if (order === 'linkScore') return (doc) => values[doc] * MAX_KEY
  return (doc) => values[doc] / 60 - FIRST_MINUTE
}

/** Offers a partition's matches by a column instead of by score. */
export function select(
  partition: Partition,
  base: number,
  condition: Condition,
  order: Order,
  accept: Matcher | undefined,
  collector: Collector,
): void {
  const { possible, certain } = candidatesOf(condition, partition)
  collector.enter(base, verifierOf(possible === certain ? [] : [condition], partition, base, accept), BATCH)
  const keys = partition.segments.map((segment) => keysOf(segment, order))
  const { bases } = partition
  for (let block = 0, segment = 0; block < possible.length; block++) {
    for (let word = possible[block]; word !== 0; word &= word - 1) {
      const doc = (block << 5) + lowestBit(word)
      while (bases[segment + 1] <= doc) segment++
      collector.offer(doc, Math.max(0, Math.min(MAX_KEY, keys[segment](doc - bases[segment]))) | 0)
    }
  }
}
