import { bitWidth, countBits, larger, lowestBit, withRoom } from '../index/bits.ts'
import { type Bitmap, blockCount, contains, include } from './bitmap.ts'
import { championCount, championsOf } from './champions.ts'
import { bisect, docIn, impactIn, pack } from './packed.ts'

/** A list with a posting for one document in this many is dense. About there the bitmap also becomes the smaller form. */
const DENSE_FROM = 32

/** A sieve has 8 to 16 bits for each posting. */
const sieveWords = (postings: number): number => 1 << bitWidth(postings >> 2)

const NO_NUMBERS = new Int32Array(0)
const NO_BYTES = new Uint8Array(0)
let unpacked = NO_NUMBERS

/** A term's documents and impacts in one partition, ready for queries. Deleted documents are still in it. */
export class PostingList {
  readonly isDense: boolean
  readonly maxImpact: number = 0
  /** Sparse: the postings, packed. */
  readonly postings: Int32Array = NO_NUMBERS
  /** Dense: for each block its bitmap word, then the number of postings before it. A look-up is O(1). */
  readonly blocks: Int32Array = NO_NUMBERS
  readonly impacts: Uint8Array = NO_BYTES
  readonly blockMaxima: Uint8Array = NO_BYTES
  /** The count of live documents, and the version of the deletions that it was counted in. */
  private liveCount = 0
  private countedIn = -1
  private madeSieve = NO_NUMBERS
  private madeChampions: Int32Array = NO_NUMBERS

  /** Copies the first `count` of `packed`, which are in the sparse form. */
  constructor(
    packed: Int32Array,
    readonly count: number,
    documents: number,
  ) {
    this.isDense = count > 0 && count * DENSE_FROM >= documents
    if (this.isDense) {
      this.blocks = new Int32Array(2 * blockCount(documents))
      this.impacts = new Uint8Array(count)
      this.blockMaxima = new Uint8Array(blockCount(documents))
      this.fillBlocks(packed)
      this.maxImpact = this.countBlocks()
    } else if (count > 0) {
      this.postings = packed.slice(0, count)
      this.maxImpact = highestImpact(this.postings)
    }
  }

  /** With the parts that are made when first asked for. */
  get bytes(): number {
    const { count, blocks } = this
    const lists = this.isDense
      ? blocks.byteLength + count + this.blockMaxima.length
      : 4 * (count + sieveWords(count))
    return lists + 4 * championCount(count)
  }

  /** Sparse: a bitmap of the documents' low bits. It turns away most documents that are not in the list, without a search. */
  sieve(): Bitmap {
    if (this.madeSieve !== NO_NUMBERS) return this.madeSieve
    const { postings } = this
    const sieve = new Int32Array(sieveWords(postings.length))
    const mask = 32 * sieve.length - 1
    for (let index = 0; index < postings.length; index++) include(sieve, docIn(postings[index]) & mask)
    this.madeSieve = sieve
    return sieve
  }

  champions(): Int32Array {
    if (this.madeChampions === NO_NUMBERS && championCount(this.count) > 0) {
      this.madeChampions = championsOf(this.isDense ? this.unpackBlocks() : this.postings, this.count)
    }
    return this.madeChampions
  }

  /** 0 when the document lacks the term. */
  impact(doc: number): number {
    if (this.isDense) return this.denseImpact(doc)
    const { postings, madeSieve } = this
    if (madeSieve !== NO_NUMBERS && !contains(madeSieve, doc & (32 * madeSieve.length - 1))) return 0
    const at = bisect(postings, 0, postings.length, doc)
    return at < postings.length && docIn(postings[at]) === doc ? impactIn(postings[at]) : 0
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
      count += Number(contains(live, docIn(postings[index])))
    for (let at = 0; at < blocks.length; at += 2) count += countBits(blocks[at] & live[at >> 1])
    this.countedIn = version
    this.liveCount = count
    return count
  }

  addTo(bitmap: Bitmap): void {
    const { postings, blocks } = this
    for (let index = 0; index < postings.length; index++) include(bitmap, docIn(postings[index]))
    for (let at = 0; at < blocks.length; at += 2) bitmap[at >> 1] |= blocks[at]
  }

  private unpackBlocks(): Int32Array {
    const { blocks, impacts } = this
    unpacked = withRoom(unpacked, this.count)
    const postings = unpacked
    for (let at = 0, index = 0; at < blocks.length; at += 2) {
      for (let word = blocks[at]; word !== 0; word &= word - 1, index++) {
        postings[index] = pack((at << 4) + lowestBit(word), impacts[index])
      }
    }
    return postings
  }

  private fillBlocks(packed: Int32Array): void {
    const { blocks, impacts, blockMaxima, count } = this
    for (let index = 0, block = 0, word = 0, maximum = 0; index < count; index++) {
      const doc = docIn(packed[index])
      const impact = impactIn(packed[index])
      const ifSameBlock = ~((block - (doc >> 5)) >> 31)
      block = doc >> 5
      word = (word & ifSameBlock) | (1 << doc)
      maximum = larger(maximum & ifSameBlock, impact)
      blocks[block << 1] = word
      blockMaxima[block] = maximum
      impacts[index] = impact
    }
  }

  /** Notes how many postings precede each block, and returns the highest impact. */
  private countBlocks(): number {
    const { blocks, blockMaxima } = this
    let highest = 0
    for (let block = 0, before = 0; block < blockMaxima.length; block++) {
      blocks[2 * block + 1] = before
      before = (before + countBits(blocks[2 * block])) | 0
      if (blockMaxima[block] > highest) highest = blockMaxima[block]
    }
    return highest
  }
}

function highestImpact(postings: Int32Array): number {
  let highest = 0
  for (let index = 0; index < postings.length; index++) highest = Math.max(highest, impactIn(postings[index]))
  return highest
}
