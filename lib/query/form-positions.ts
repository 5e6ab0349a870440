import { bitWidth, SLACK_BYTES, withRoom } from '../index/bits.ts'
import { PAGE_BYTES } from '../index/format.ts'
import { positionBits, readPositions } from '../index/positions.ts'
import { Postings } from '../index/postings.ts'
import type { Segment } from '../index/segment.ts'
import { CHUNK, readSkips, type Skips } from '../index/skips.ts'
import { lastAtMost } from '../index/sorted.ts'
import type { TermEntry } from '../index/term-cursor.ts'

/**
 * A row is a posting's key, the bit where its positions start, its frequency, and its signature once known.
 * The key is its document less the segment's size, so the 0 of a row not yet filled stops every scan.
 */
const ROW = 4
/** About what a `FormPositions` costs besides its arrays. */
const OVERHEAD_BYTES = 400

const stored = new Postings()

/** Positions as they are read, in an array that is reused. */
export class PositionBuffer {
  count = 0
  positions = new Int32Array(64)
}

const scratch = new PositionBuffer()

/** What a `FormPositions` will take once all of it is read. */
export const bytesOfForm = ({ count, positionBytes, postingBytes }: TermEntry): number =>
  (4 * ROW + 2) * count + positionBytes + postingBytes + OVERHEAD_BYTES

/**
 * One form of a word in one segment. Each page of its lists is read, and each chunk of its postings decoded, when
 * first needed; positions stay packed. All but the skips is in one buffer, since each further object costs an allocation,
 * and then a cache miss in every query.
 */
export class FormPositions {
  /** The first row of each range of 2^`shift` documents or else 0, then whether each page was read, then the rows. */
  private readonly table: Int32Array
  private readonly shift: number
  private readonly size: number
  private readonly pagesAt: number
  private readonly rowsAt: number
  /** A row after the last, which is never filled. */
  private readonly endRow: number
  /** The positions and then the postings, as in the file. */
  private readonly packed: DataView
  /** How far into its page the first byte lies. */
  private readonly lead: number
  private readonly skips: Skips

  constructor(
    private readonly segment: Segment,
    private readonly entry: TermEntry,
    /** The word's next form in this segment. */
    readonly next: FormPositions | null,
  ) {
    const bytes = entry.positionBytes + entry.postingBytes
    this.size = segment.size
    this.shift = bitWidth((segment.size / entry.count) | 0) + 1
    this.lead = (entry.offset % PAGE_BYTES) | 0
    this.pagesAt = (segment.size >> this.shift) + 1
    this.rowsAt = this.pagesAt + this.pageOf(8 * bytes) + 1
    this.endRow = this.rowsAt + ROW * entry.count
    const length = this.endRow + 1
    const buffer = new ArrayBuffer(4 * length + bytes + SLACK_BYTES)
    this.table = new Int32Array(buffer, 0, length)
    this.packed = new DataView(buffer, 4 * length)
    this.skips = readSkips(segment.file, entry)
  }

  signature(doc: number): number {
    const row = this.rowOf(doc)
    if (row < 0) return 0
    const { table } = this
    if (table[row + 3] === 0) {
      scratch.count = 0
      this.addTo(scratch, doc)
      for (let at = 0; at < scratch.count; at++) table[row + 3] |= 1 << scratch.positions[at]
    }
    return table[row + 3]
  }

  addTo(target: PositionBuffer, doc: number): void {
    const row = this.rowOf(doc)
    if (row < 0) return
    const bit = this.table[row + 1]
    const frequency = this.table[row + 2]
    const span = this.segment.spans[doc]
    this.need(bit, bit + positionBits(frequency, span))
    if (target.count + frequency > target.positions.length) {
      target.positions = withRoom(target.positions, target.count + frequency)
    }
    readPositions(this.packed, bit, frequency, span, target.positions, target.count)
    target.count += frequency
  }

  private rowOf(doc: number): number {
    const { table } = this
    const key = doc - this.size
    const range = doc >> this.shift
    if (table[range] === 0) this.fillChunk(lastAtMost(this.skips.bases, range << this.shift))
    for (let row = table[range]; ; ) {
      while (table[row] < key) row += ROW
      if (table[row] === key) return row
      if (table[row] !== 0 || row === this.endRow) return -1
      this.fillChunk((row - this.rowsAt) / (ROW * CHUNK))
    }
  }

  /** Fills a chunk's rows, and notes the first row of each range that starts within its reach. */
  private fillChunk(chunk: number): void {
    const { table, shift, size, skips, entry } = this
    const isLast = chunk === skips.bases.length - 1
    const start = 8 * entry.positionBytes
    const from = start + skips.postingBits[chunk]
    this.need(from, start + (isLast ? 8 * entry.postingBytes : skips.postingBits[chunk + 1]))
    stored.read(this.packed, from, isLast ? entry.count - chunk * CHUNK : CHUNK, skips.bases[chunk])
    const { docs, frequencies, count } = stored
    const { spans } = this.segment
    let row = this.rowsAt + ROW * CHUNK * chunk
    let range = ((skips.bases[chunk] - 1) >> shift) + 1
    for (let index = 0, bit = skips.positionBits[chunk]; index < count; index++, row += ROW) {
      const doc = docs[index]
      table[row] = doc - size
      table[row + 1] = bit
      table[row + 2] = frequencies[index]
      while (range <= doc >> shift) table[range++] = row
      bit = (bit + positionBits(frequencies[index], spans[doc])) | 0
    }
    if (isLast) table.fill(row, range, this.pagesAt)
  }

  /** Reads the pages that hold the bits `from` up to `to`. */
  private need(from: number, to: number): void {
    const lastPage = this.pageOf(to)
    for (let page = this.pageOf(from); page <= lastPage; page++) {
      if (this.table[this.pagesAt + page] === 0) this.readPage(page)
    }
  }

  private pageOf(bit: number): number {
    return ((this.lead + (bit >>> 3)) / PAGE_BYTES) | 0
  }

  private readPage(page: number): void {
    const { offset, positionBytes, postingBytes } = this.entry
    const from = Math.max(0, page * PAGE_BYTES - this.lead)
    const to = Math.min(positionBytes + postingBytes, (page + 1) * PAGE_BYTES - this.lead)
    const target = new Uint8Array(this.packed.buffer, this.packed.byteOffset)
    this.segment.file.copy(offset + from, to - from, target, from)
    this.table[this.pagesAt + page] = 1
  }
}
