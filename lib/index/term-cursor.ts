import { BitWriter, ByteReader } from './bits.ts'
import { FileWindow, type PagedFile } from './paged-file.ts'
import { compareKeys, MAX_KEY_BYTES } from './term-keys.ts'
import { LONG_LENGTH } from './term-writer.ts'

/** Where one word's lists lie in a segment. Its postings follow its positions. */
export interface TermEntry {
  /** How many documents hold the word, deleted ones included. */
  readonly count: number
  readonly offset: number
  readonly positionBytes: number
  readonly postingBytes: number
}

/** The whole dictionary of a few hundred thousand pages. */
const MOST_KEPT_BYTES = 16 << 20

/** The first key and the place of every dictionary block, and the blocks that searches have read. */
export class BlockIndex {
  /** The start and end of each block. */
  readonly offsets: Float64Array
  readonly termsStart: number
  private readonly keyStarts: Int32Array
  private readonly keys: Buffer
  private readonly kept = new BitWriter(0)
  /** Where each block ends in `kept`, or 0. */
  private readonly keptEnds: Int32Array

  constructor(readonly file: PagedFile) {
    this.offsets = new Float64Array(file.section('blockOffsets'))
    this.keyStarts = new Int32Array(file.section('blockKeyStarts'))
    this.keys = Buffer.from(file.section('blockKeys'))
    this.termsStart = file.start('terms')
    this.keptEnds = new Int32Array(this.offsets.length / 2)
  }

  /**
   * Points `reader` at a block, and returns where the block ends there. Most terms are absent from most
   * segments, and a kept block shows that without a read.
   */
  open(block: number, reader: ByteReader, window: FileWindow, keeps: boolean): number {
    const { offsets, kept, keptEnds } = this
    const length = (offsets[2 * block + 1] - offsets[2 * block]) | 0
    if (keptEnds[block] > 0) {
      reader.bytes = kept.bytes
      reader.at = keptEnds[block] - length
      return keptEnds[block]
    }
    reader.at = window.load(offsets[2 * block], length) | 0
    reader.bytes = window.bytes
    if (keeps && kept.length + length < MOST_KEPT_BYTES) {
      kept.append(window.bytes.subarray(reader.at, reader.at + length))
      keptEnds[block] = kept.length
    }
    return reader.at + length
  }

  /** The last block that starts at or before the key, else the first. */
  find(key: Uint8Array, length: number): number {
    let low = 0
    let high = this.offsets.length / 2 - 1
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (compareKeys(this.keys, this.keyStarts[middle], this.keyStarts[middle + 1], key, 0, length) <= 0)
        low = middle
      else high = middle - 1
    }
    return low
  }
}

/** Walks a segment's dictionary in key order. It starts before the first term. */
export class TermCursor implements TermEntry {
  readonly key = Buffer.alloc(MAX_KEY_BYTES)
  keyLength = 0
  count = 0
  offset = 0
  positionBytes = 0
  postingBytes = 0
  /** May hold the current block. Loading anything else into it ends the walk until the next `seek`. */
  readonly window: FileWindow
  private readonly reader: ByteReader
  private blockEnd = 0
  private nextBlock = 0

  constructor(
    private readonly index: BlockIndex,
    private readonly keepsBlocks = true,
  ) {
    this.window = new FileWindow(index.file)
    this.reader = new ByteReader(this.window.bytes, 0)
  }

  next(): boolean {
    const { reader, key } = this
    if (reader.at >= this.blockEnd && !this.loadBlock()) return false
    const { bytes } = reader
    const lengths = bytes[reader.at++]
    const shared = lengths >> 4 === LONG_LENGTH ? reader.varint() : lengths >> 4
    const added = (lengths & LONG_LENGTH) === LONG_LENGTH ? reader.varint() : lengths & LONG_LENGTH
    this.keyLength = shared + added
    for (let at = shared; at < this.keyLength; at++) key[at] = bytes[reader.at++]
    this.offset += this.positionBytes + this.postingBytes
    const sizes = reader.varint()
    const isShort = (sizes & 1) === 1
    this.count = isShort ? ((sizes >> 1) & 1) + 1 : sizes >> 1
    this.positionBytes = isShort ? (sizes >> 2) & 3 : reader.varint()
    this.postingBytes = isShort ? sizes >> 4 : reader.varint()
    return true
  }

  /** Moves to the first term at or after the key; false when there is none. */
  seek(key: Uint8Array, length: number): boolean {
    this.nextBlock = this.index.find(key, length)
    this.blockEnd = 0
    while (this.next()) {
      if (compareKeys(this.key, 0, this.keyLength, key, 0, length) >= 0) return true
    }
    return false
  }

  startsWith(key: Uint8Array, length: number): boolean {
    return this.keyLength >= length && compareKeys(this.key, 0, length, key, 0, length) === 0
  }

  private loadBlock(): boolean {
    const { offsets, termsStart } = this.index
    const at = 2 * this.nextBlock
    if (at >= offsets.length) return false
    this.blockEnd = this.index.open(this.nextBlock, this.reader, this.window, this.keepsBlocks)
    this.offset = at === 0 ? termsStart : offsets[at - 1]
    this.positionBytes = 0
    this.postingBytes = 0
    this.nextBlock++
    return true
  }
}
