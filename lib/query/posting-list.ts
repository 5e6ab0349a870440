import { countBits } from '../index/bits.ts'
import { type Bitmap, blockCount, contains, include } from './bitmap.ts'

export const IMPACT_BITS = 8
export const IMPACT_MASK = (1 << IMPACT_BITS) - 1

/** A list with a posting for one document in this many is dense. About there the bitmap also becomes the smaller form. */
const DENSE_FROM = 32

const NO_NUMBERS = new Int32Array(0)
const NO_BYTES = new Uint8Array(0)

/** The first index from `from` on whose posting is at or after `doc`, by doubling steps. */
export function seek(postings: Int32Array, from: number, doc: number): number {
  const target = doc << IMPACT_BITS
  let high = from
  for (let step = 1; high < postings.length && postings[high] < target; step *= 2) {
    from = high + 1
    high += step
  }
  return bisect(postings, from, Math.min(high, postings.length), target)
}

function bisect(postings: Int32Array, low: number, high: number, target: number): number {
  while (low < high) {
    const middle = (low + high) >> 1
    if (postings[middle] < target) low = middle + 1
    else high = middle
  }
  return low
}

/** A term's documents and impacts in one partition, ready for queries. Deleted documents are still in it. */
export class PostingList {
  readonly isDense: boolean
  readonly maxImpact: number = 0
  /** Sparse: each posting as `doc << IMPACT_BITS | impact`. */
  readonly postings: Int32Array = NO_NUMBERS
  /** Dense: for each block its bitmap word, then the number of postings before it. A look-up is O(1). */
  readonly blocks: Int32Array = NO_NUMBERS
  readonly impacts: Uint8Array = NO_BYTES
  readonly blockMaxima: Uint8Array = NO_BYTES
  /** The count of live documents, and the version of the deletions that it was counted in. */
  private liveCount = 0
  private countedIn = -1

  /** Copies the first `count` of `packed`, which are in the sparse form. */
  constructor(
    packed: Int32Array,
    readonly count: number,
    documents: number,
  ) {
    this.isDense = count > 0 && count * DENSE_FROM >= documents
    let maxImpact = 0
    for (let index = 0; index < count; index++) maxImpact = Math.max(maxImpact, packed[index] & IMPACT_MASK)
    this.maxImpact = maxImpact
    if (this.isDense) {
      this.blocks = new Int32Array(2 * blockCount(documents))
      this.impacts = new Uint8Array(count)
      this.blockMaxima = new Uint8Array(blockCount(documents))
      this.fillBlocks(packed)
    } else if (count > 0) {
      this.postings = packed.slice(0, count)
    }
  }

  get bytes(): number {
    return this.postings.byteLength + this.blocks.byteLength + this.impacts.length + this.blockMaxima.length
  }

  /** 0 when the document lacks the term. */
  impact(doc: number): number {
    if (this.isDense) return this.denseImpact(doc)
    const { postings } = this
    const at = bisect(postings, 0, postings.length, doc << IMPACT_BITS)
    return at < postings.length && postings[at] >> IMPACT_BITS === doc ? postings[at] & IMPACT_MASK : 0
  }

  denseImpact(doc: number): number {
    const at = (doc >> 5) << 1
    const word = this.blocks[at]
    if ((word & (1 << doc)) === 0) return 0
    return this.impacts[this.blocks[at + 1] + countBits(word & ~(-1 << doc))]
  }

  /** How many of its documents are in `live`. The count is kept until `version` changes. */
  countLive(live: Bitmap, version: number): number {
    if (this.countedIn === version) return this.liveCount
    const { postings, blocks } = this
    let count = 0
    for (let index = 0; index < postings.length; index++)
      count += Number(contains(live, postings[index] >> IMPACT_BITS))
    for (let at = 0; at < blocks.length; at += 2) count += countBits(blocks[at] & live[at >> 1])
    this.countedIn = version
    this.liveCount = count
    return count
  }

  addTo(bitmap: Bitmap): void {
    const { postings, blocks } = this
    for (let index = 0; index < postings.length; index++) include(bitmap, postings[index] >> IMPACT_BITS)
    for (let at = 0; at < blocks.length; at += 2) bitmap[at >> 1] |= blocks[at]
  }

  private fillBlocks(packed: Int32Array): void {
    const { blocks, impacts, blockMaxima, count } = this
    for (let index = 0; index < count; index++) {
      const doc = packed[index] >> IMPACT_BITS
      const impact = packed[index] & IMPACT_MASK
      blocks[(doc >> 5) << 1] |= 1 << doc
      impacts[index] = impact
      blockMaxima[doc >> 5] = Math.max(blockMaxima[doc >> 5], impact)
    }
    for (let at = 0, before = 0; at < blocks.length; at += 2) {
      blocks[at + 1] = before
      before += countBits(blocks[at])
    }
  }
}
