import { BitWriter } from './bits.ts'
import type { PagedWriter } from './paged-writer.ts'
import { Postings } from './postings.ts'
import { writeWithSkips } from './skips.ts'
import { MAX_KEY_BYTES } from './term-keys.ts'

/** A look-up scans half a block; the block index, held in memory, has one key for each. */
const TERMS_IN_BLOCK = 32
/** A length too large for its half of an entry's first byte follows as a varint. */
export const LONG_LENGTH = 15

/**
 * Writes the `terms` section and its block index. For each term, in key order, the caller writes the positions
 * to `out`, adds the postings to `postings`, and calls `finishTerm`. A dictionary block follows the lists of its
 * terms, so one read often brings a rare term's entry and its list.
 */
export class TermWriter {
  readonly out: BitWriter
  readonly postings = new Postings()
  private termStart: number
  private readonly block = new BitWriter(1024)
  private termsInBlock = 0
  private readonly previousKey = new Uint8Array(MAX_KEY_BYTES)
  private previousLength = 0
  private readonly blockOffsets: number[] = []
  private readonly blockKeyStarts = [0]
  private readonly blockKeys = new BitWriter(1024)

  /** `spans` has the span of each of the segment's documents. */
  constructor(
    private readonly file: PagedWriter,
    private readonly spans: Int32Array,
  ) {
    this.out = file.out
    this.termStart = file.offset
  }

  /** A term without postings is left out. */
  finishTerm(key: Uint8Array, keyStart: number, keyEnd: number): void {
    const { file, postings, block } = this
    if (postings.count === 0) return
    // This last one tells a merge where the positions end, without reading them.
    this.out.reserve(1)
    this.out.bits(1, 1)
    this.out.align()
    const postingsStart = file.offset
    writeWithSkips(this.out, postings, this.spans)
    block.reserve(MAX_KEY_BYTES + 32)
    this.writeKey(key, keyStart, keyEnd - keyStart)
    this.writeSizes(postings.count, (postingsStart - this.termStart) | 0, (file.offset - postingsStart) | 0)
    postings.count = 0
    if (++this.termsInBlock === TERMS_IN_BLOCK) this.finishBlock()
    this.termStart = file.offset
    file.drain()
  }

  finish(): void {
    if (this.termsInBlock > 0) this.finishBlock()
    this.file.endSection()
    this.file.endSection(Float64Array.from(this.blockOffsets))
    this.file.endSection(Int32Array.from(this.blockKeyStarts))
    this.file.endSection(this.blockKeys.written())
  }

  private writeKey(key: Uint8Array, start: number, length: number): void {
    const { block, previousKey } = this
    if (this.termsInBlock === 0) {
      this.blockKeys.append(key.subarray(start, start + length))
      this.blockKeyStarts.push(this.blockKeys.length)
      this.previousLength = 0
    }
    let shared = 0
    while (shared < this.previousLength && previousKey[shared] === key[start + shared]) shared++
    const added = length - shared
    block.bytes[block.length++] = (Math.min(shared, LONG_LENGTH) << 4) | Math.min(added, LONG_LENGTH)
    if (shared >= LONG_LENGTH) block.varint(shared)
    if (added >= LONG_LENGTH) block.varint(added)
    for (let at = shared; at < length; at++) {
      previousKey[at] = key[start + at]
      block.bytes[block.length++] = key[start + at]
    }
    this.previousLength = length
  }

  /** Most terms are in one or two documents, and their three numbers fit one odd byte. */
  private writeSizes(count: number, positionBytes: number, postingBytes: number): void {
    const { block } = this
    if (count <= 2 && positionBytes < 4 && postingBytes < 8) {
      block.varint((postingBytes << 4) | (positionBytes << 2) | ((count - 1) << 1) | 1)
      return
    }
    block.varint(count << 1)
    block.varint(positionBytes)
    block.varint(postingBytes)
  }

  private finishBlock(): void {
    this.blockOffsets.push(this.file.offset, this.file.offset + this.block.length)
    this.out.append(this.block.written())
    this.block.length = 0
    this.termsInBlock = 0
  }
}
