import { withRoom } from '../index/bits.ts'
import { addRest, offerBatch, sift, takePostings, takeSums } from './batch.ts'
import type { Bitmap } from './bitmap.ts'
import type { Collector } from './collector.ts'
import { docIn, impactIn } from './packed.ts'
import { type Scorer, sumOfBounds } from './scorer.ts'

/** Up to this many lists are looked up in one another. With more, it is quicker to sum them whole. */
const MOST_IN_TURN = 3

/** Each document's score from the sparse terms. All zero between searches. */
let partialScores = new Int32Array(0)

/** Offers the documents that have one of the first `sparse` terms, and every required term. */
export function offerSparse(
  scorers: readonly Scorer[],
  sparse: number,
  allowed: Bitmap,
  collector: Collector,
): void {
  if (scorers[0].isRequired) offerLedBy(scorers, 0, allowed, collector)
  else if (sparse > MOST_IN_TURN) offerSummed(scorers, sparse, allowed, collector)
  else for (let lead = 0; lead < sparse; lead++) offerLedBy(scorers, lead, allowed, collector)
}

/** Sifts for each term from `from` on that is required, or worth more than a candidate can do without. */
function siftRest(scorers: readonly Scorer[], from: number, count: number, slack: number): number {
  for (let index = from; index < scorers.length && count > 0; index++) {
    if (scorers[index].isRequired || scorers[index].bound > slack) count = sift(scorers[index], count)
  }
  return count
}

/** Offers the documents whose first term is `scorers[lead]`. */
function offerLedBy(scorers: readonly Scorer[], lead: number, allowed: Bitmap, collector: Collector): void {
  const needed = collector.threshold - sumOfBounds(scorers, lead + 1)
  const slack = scorers[lead].bound - needed
  if (slack < 0) return
  const count = siftRest(scorers, lead + 1, takePostings(scorers[lead], allowed, needed), slack)
  offerBatch(addRest(scorers, lead + 1, count, needed), scorers, lead, collector)
  collector.settle()
}

function accumulate({ list: { postings }, weight }: Scorer, sums: Int32Array): void {
  for (let index = 0; index < postings.length; index++) {
    sums[docIn(postings[index])] += Math.imul(weight, impactIn(postings[index]))
  }
}

function offerSummed(
  scorers: readonly Scorer[],
  sparse: number,
  allowed: Bitmap,
  collector: Collector,
): void {
  const reach = sumOfBounds(scorers, sparse)
  partialScores = withRoom(partialScores, 32 * allowed.length)
  for (let index = 0; index < sparse; index++) accumulate(scorers[index], partialScores)
  try {
    for (let index = 0; index < sparse; index++) {
      const needed = collector.threshold - reach
      const taken = takeSums(scorers[index], partialScores, allowed, Math.max(1, needed))
      offerBatch(
        addRest(scorers, sparse, siftRest(scorers, sparse, taken, reach), needed),
        scorers,
        0,
        collector,
      )
    }
  } catch (error) {
    // Verifying a document may find a segment damaged; the next search must still start from zeros.
    partialScores.fill(0)
    throw error
  }
  collector.settle()
}
