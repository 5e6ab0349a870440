import { countBits, lowestBit } from '../index/bits.ts'
import { addAll, type Bitmap, blockCount, everyDoc, keepOnly, removeAll, sizeOf } from './bitmap.ts'
import { type Condition, isPlainTerm } from './condition.ts'
import { matcherOf } from './matcher.ts'
import type { Partition } from './partition.ts'

/** Up to this many doubtful documents are all verified; of more, this many are sampled. */
const MOST_VERIFIED = 128

/** What bitmaps can tell of a condition, without positions. */
export interface Candidates {
  /** Every match is in here. */
  possible: Bitmap
  /** All of these match. It is the same array as `possible` when there is no doubt. */
  certain: Bitmap
}

export interface Total {
  value: number
  exact: boolean
}

const exactly = (docs: Bitmap): Candidates => ({ possible: docs, certain: docs })
const noDocs = (partition: Partition): Bitmap => new Int32Array(blockCount(partition.size))

function docsWith(term: string, partition: Partition): Bitmap {
  const docs = noDocs(partition)
  partition.list(term).addTo(docs)
  return docs
}

function combine(
  target: Candidates,
  other: Candidates,
  operation: (target: Bitmap, other: Bitmap) => Bitmap,
): Candidates {
  const isExact = target.certain === target.possible
  if (isExact && other.certain === other.possible) return exactly(operation(target.possible, other.possible))
  const certain = operation(isExact ? target.certain.slice() : target.certain, other.certain)
  return { possible: operation(target.possible, other.possible), certain }
}

function evaluate(condition: Condition, partition: Partition): Candidates {
  switch (condition.kind) {
    case 'phrase': {
      const possible = condition.terms.map((term) => docsWith(term, partition)).reduce(keepOnly)
      return isPlainTerm(condition) ? exactly(possible) : { possible, certain: noDocs(partition) }
    }
    case 'filter':
      return exactly(partition.passing(condition.filter).slice())
    case 'not': {
      const { possible, certain } = evaluate(condition.of, partition)
      const others = removeAll(everyDoc(partition.size), certain)
      return possible === certain
        ? exactly(others)
        : { possible: others, certain: removeAll(everyDoc(partition.size), possible) }
    }
    default: {
      const isAll = condition.kind === 'all'
      if (condition.of.length === 0) return exactly(isAll ? everyDoc(partition.size) : noDocs(partition))
      let result = evaluate(condition.of[0], partition)
      for (const part of condition.of.slice(1))
        result = combine(result, evaluate(part, partition), isAll ? keepOnly : addAll)
      return result
    }
  }
}

/** Of the live documents. */
export const candidatesOf = (condition: Condition, partition: Partition): Candidates =>
  combine(evaluate(condition, partition), exactly(partition.live), keepOnly)

/** Exact unless many documents need their positions read; then it is estimated from an even sample of those. */
export function countMatches(condition: Condition, partition: Partition): Total {
  const { possible, certain } = candidatesOf(condition, partition)
  const sure = sizeOf(certain)
  if (possible === certain) return { value: sure, exact: true }
  const doubtful = removeAll(possible, certain)
  const doubtfulCount = sizeOf(doubtful)
  const sampleSize = Math.min(doubtfulCount, MOST_VERIFIED)
  const matches = matcherOf(condition, partition)
  let found = 0
  for (let sample = 0, block = 0, before = 0; sample < sampleSize; sample++) {
    const rank = Math.floor((sample * doubtfulCount) / sampleSize)
    while (before + countBits(doubtful[block]) <= rank) before += countBits(doubtful[block++])
    let word = doubtful[block]
    for (let skipped = before; skipped < rank; skipped++) word &= word - 1
    if (matches((block << 5) + lowestBit(word))) found++
  }
  const value = sure + (found === 0 ? 0 : Math.round((found * doubtfulCount) / sampleSize))
  return { value, exact: sampleSize === doubtfulCount }
}
