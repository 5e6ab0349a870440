import { lowestBit, withRoom } from '../index/bits.ts'
import { type Bitmap, contains } from './bitmap.ts'
import type { Collector } from './collector.ts'
import { docIn, impactIn } from './packed.ts'
import { type Scorer, sumOfBounds } from './scorer.ts'

/** Each document's score from the sparse terms. All zero between searches. */
let partialScores = new Int32Array(0)
/** For each block, the most that the dense terms can add up to. */
let blockBounds = new Int32Array(0)

function accumulate({ list: { postings }, weight }: Scorer): void {
  const scores = partialScores
  for (let index = 0; index < postings.length; index++) {
    scores[docIn(postings[index])] += Math.imul(weight, impactIn(postings[index]))
  }
}

/** Adds the dense terms to `score`. Gives up with -1 once a required one is missing or `threshold` is out of reach. */
function complete(
  doc: number,
  score: number,
  dense: readonly Scorer[],
  reach: number,
  threshold: number,
): number {
  for (let index = 0; index < dense.length; index++) {
    const { list, weight, bound, isRequired } = dense[index]
    const impact = list.denseImpact(doc)
    score += Math.imul(weight, impact)
    reach -= bound
    if (score + reach < threshold || (impact === 0 && isRequired)) return -1
  }
  return score
}

/** Offers the documents of one sparse term that no earlier one had, and clears their partial scores. */
function offerSparse(
  postings: Int32Array,
  dense: readonly Scorer[],
  reach: number,
  allowed: Bitmap,
  collector: Collector,
): void {
  const scores = partialScores
  let needed = Math.max(1, collector.threshold - reach)
  for (let index = 0; index < postings.length; index++) {
    const doc = docIn(postings[index])
    const partial = scores[doc]
    scores[doc] = 0
    if (partial < needed || !contains(allowed, doc)) continue
    const score = complete(doc, partial, dense, reach, collector.threshold)
    if (score < 0) continue
    collector.offer(doc, score)
    needed = Math.max(1, collector.threshold - reach)
  }
}

function sumBlockBounds(dense: readonly Scorer[], blocks: number): Int32Array {
  blockBounds = withRoom(blockBounds, blocks).fill(0, 0, blocks)
  const bounds = blockBounds
  for (const {
    list: { blockMaxima },
    weight,
  } of dense) {
    for (let block = 0; block < blocks; block++) bounds[block] += Math.imul(weight, blockMaxima[block])
  }
  return bounds
}

/** The block's documents that can score `bound` less `slack`: they have every term that is worth more than the slack. */
function candidatesIn(block: number, dense: readonly Scorer[], slack: number): number {
  let some = 0
  let needed = -1
  for (let index = 0; index < dense.length; index++) {
    const { list, weight, isRequired } = dense[index]
    const word = list.blocks[2 * block]
    some |= word
    if (isRequired || Math.imul(weight, list.blockMaxima[block]) > slack) needed &= word
  }
  return some & needed
}

/** Offers the documents that have dense terms only, passing over each block that cannot reach the threshold. */
function offerDense(
  sparse: readonly Scorer[],
  dense: readonly Scorer[],
  reach: number,
  allowed: Bitmap,
  collector: Collector,
): void {
  const bounds = sumBlockBounds(dense, allowed.length)
  let { threshold } = collector
  for (let block = 0; block < allowed.length; block++) {
    if (bounds[block] < threshold || allowed[block] === 0) continue
    for (
      let word = allowed[block] & candidatesIn(block, dense, bounds[block] - threshold);
      word !== 0;
      word &= word - 1
    ) {
      const doc = (block << 5) + lowestBit(word)
      const score = complete(doc, 0, dense, reach, threshold)
      if (score < 0 || hasAny(sparse, doc)) continue
      collector.offer(doc, score)
      threshold = collector.threshold
    }
  }
}

function hasAny(scorers: readonly Scorer[], doc: number): boolean {
  for (const { list } of scorers) if (list.impact(doc) > 0) return true
  return false
}

/**
 * Ranks the documents that have any term and every required one; none of those is sparse. `scorers` come by
 * falling bound. Sparse lists are summed whole, which costs less than the mispredicted branches of skipping in
 * them. Dense lists are looked up only for a document that could still be kept, as in MaxScore.
 */
export function unite(scorers: readonly Scorer[], allowed: Bitmap, collector: Collector): void {
  const sparse = scorers.filter(({ list }) => !list.isDense)
  const dense = scorers.filter(({ list }) => list.isDense)
  const reach = sumOfBounds(dense)
  partialScores = withRoom(partialScores, 32 * allowed.length)
  for (const scorer of sparse) accumulate(scorer)
  try {
    for (const { list } of sparse) offerSparse(list.postings, dense, reach, allowed, collector)
  } catch (error) {
    // Verifying a document may find a segment damaged; the next search must still start from zeros.
    partialScores.fill(0)
    throw error
  }
  collector.settle()
  if (dense.length > 0 && reach >= collector.threshold) offerDense(sparse, dense, reach, allowed, collector)
}
