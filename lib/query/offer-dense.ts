import { withRoom } from '../index/bits.ts'
import { addRest, offerBatch, takeBlock } from './batch.ts'
import type { Bitmap } from './bitmap.ts'
import type { Collector } from './collector.ts'
import { type Scorer, sumOfBounds } from './scorer.ts'

/** Few enough that the threshold keeps up, and enough that their cache misses overlap. */
const BATCH = 48

/** For each block, the most that the dense terms can add up to. */
let blockBounds = new Int32Array(0)

function sumBlockBounds(scorers: readonly Scorer[], from: number, blocks: number): Int32Array {
  blockBounds = withRoom(blockBounds, blocks)
  const bounds = blockBounds
  // Two terms a pass. An odd one is paired with itself, at no weight.
  for (let index = from; index < scorers.length; index += 2) {
    const { list, weight } = scorers[index]
    const next = scorers[Math.min(index + 1, scorers.length - 1)]
    const nextWeight = index + 1 < scorers.length ? next.weight : 0
    const [maxima, nextMaxima] = [list.blockMaxima, next.list.blockMaxima]
    const earlier = index === from ? 0 : -1
    for (let block = 0; block < blocks; block++) {
      bounds[block] =
        (bounds[block] & earlier) +
        Math.imul(weight, maxima[block]) +
        Math.imul(nextWeight, nextMaxima[block])
    }
  }
  return bounds
}

/** The block's documents that can score its bound less `slack`: they have every term that is worth more than the slack. */
function candidatesIn(block: number, scorers: readonly Scorer[], from: number, slack: number): number {
  let some = 0
  let needed = -1
  for (let index = from; index < scorers.length; index++) {
    const { list, weight, isRequired } = scorers[index]
    const word = list.blocks[2 * block]
    some |= word
    needed &= isRequired ? word : word | ~((slack - Math.imul(weight, list.blockMaxima[block])) >> 31)
  }
  return some & needed
}

/** Offers the documents that have only dense terms, those from `scorers[from]` on, passing over each block that cannot reach the threshold. */
export function offerDense(
  scorers: readonly Scorer[],
  from: number,
  allowed: Bitmap,
  collector: Collector,
): void {
  const reach = sumOfBounds(scorers, from)
  if (reach < collector.threshold) return
  const bounds = sumBlockBounds(scorers, from, allowed.length)
  for (let block = 0; block < allowed.length; ) {
    const { threshold } = collector
    let count = 0
    for (; block < allowed.length && count < BATCH; block++) {
      if (bounds[block] < threshold) continue
      const word = allowed[block] & candidatesIn(block, scorers, from, bounds[block] - threshold)
      if (word !== 0) count = takeBlock(block, word, count)
    }
    offerBatch(addRest(scorers, from, count, threshold - reach), scorers, from, collector)
  }
}
