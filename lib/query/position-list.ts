import { bitWidth, larger, SLACK_BYTES, withRoom } from '../index/bits.ts'
import { PAGE_BYTES } from '../index/format.ts'
import { positionBits, readPositions } from '../index/positions.ts'
import { Postings } from '../index/postings.ts'
import type { Segment } from '../index/segment.ts'
import type { TermEntry } from '../index/term-cursor.ts'
import type { Term } from '../text/terms.ts'

/** A row is a posting's document, the bit where its positions start, its frequency, and its signature once known. */
const ROW = 4
/** About what a `FormPositions` costs besides its arrays. */
const FORM_OVERHEAD_BYTES = 400

const stored = new Postings()

/** Positions as they are read, in an array that is reused. */
export class PositionBuffer {
  count = 0
  positions = new Int32Array(64)
}

const scratch = new PositionBuffer()

/**
 * One form of a word in one segment. Its positions stay packed, and each page of them is read when first needed.
 * All of it is in one buffer, since each further object costs an allocation, and then a cache miss in every query.
 */
class FormPositions {
  /** The first row of each range of 2^`shift` documents, then whether each page was read, then the rows. */
  private readonly table: Int32Array
  private readonly shift: number
  private readonly pagesAt: number
  private readonly packed: DataView
  /** How far into its page the first byte lies. */
  private readonly lead: number

  constructor(
    private readonly segment: Segment,
    private readonly entry: TermEntry,
    /** The word's next form in this segment. */
    readonly next: FormPositions | null,
  ) {
    const { count, positionBytes } = entry
    this.shift = bitWidth((segment.size / count) | 0) + 1
    this.lead = (entry.offset % PAGE_BYTES) | 0
    this.pagesAt = (segment.size >> this.shift) + 2
    const rowsAt = this.pagesAt + this.pageOf(8 * positionBytes) + 1
    const length = rowsAt + ROW * count
    const buffer = new ArrayBuffer(4 * length + positionBytes + SLACK_BYTES)
    this.table = new Int32Array(buffer, 0, length)
    this.packed = new DataView(buffer, 4 * length)
    segment.readPostings(entry, stored)
    this.fillRows(rowsAt)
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
    const { table } = this
    const bit = table[row + 1]
    const frequency = table[row + 2]
    const span = this.segment.spans[doc]
    const lastPage = this.pageOf(bit + positionBits(frequency, span))
    for (let page = this.pageOf(bit); page <= lastPage; page++) {
      if (table[this.pagesAt + page] === 0) this.readPage(page)
    }
    if (target.count + frequency > target.positions.length) {
      target.positions = withRoom(target.positions, target.count + frequency)
    }
    readPositions(this.packed, bit, frequency, span, target.positions, target.count)
    target.count += frequency
  }

  private rowOf(doc: number): number {
    const { table } = this
    const end = table[(doc >> this.shift) + 1]
    let row = table[doc >> this.shift]
    while (row < end && table[row] < doc) row += ROW
    return row < end && table[row] === doc ? row : -1
  }

  private pageOf(bit: number): number {
    return ((this.lead + (bit >>> 3)) / PAGE_BYTES) | 0
  }

  private fillRows(rowsAt: number): void {
    const { table, shift } = this
    const { docs, frequencies, count } = stored
    const { spans } = this.segment
    table[0] = rowsAt
    for (let index = 0, row = rowsAt, bit = 0; index < count; index++, row += ROW) {
      const doc = docs[index]
      table[row] = doc
      table[row + 1] = bit
      table[row + 2] = frequencies[index]
      table[(doc >> shift) + 1] = row + ROW
      bit = (bit + positionBits(frequencies[index], spans[doc])) | 0
    }
    for (let range = 1; range < this.pagesAt; range++) table[range] = larger(table[range], table[range - 1])
  }

  private readPage(page: number): void {
    const from = Math.max(0, page * PAGE_BYTES - this.lead)
    const to = Math.min(this.entry.positionBytes, (page + 1) * PAGE_BYTES - this.lead)
    const target = new Uint8Array(this.packed.buffer, this.packed.byteOffset)
    this.segment.file.copy(this.entry.offset + from, to - from, target, from)
    this.table[this.pagesAt + page] = 1
  }
}

/** Where a term stands in the documents of one partition. A segment's part is decoded when first asked for. */
export class PositionList {
  /** Postings over all forms, deleted documents included. */
  readonly count: number = 0
  /** What it will take once all of it is read. */
  readonly bytes: number = 0
  private readonly entries: TermEntry[][]
  private readonly firstForms: (FormPositions | null | undefined)[]

  constructor(
    term: Term,
    private readonly segments: readonly Segment[],
  ) {
    this.entries = segments.map((segment) => segment.entries(term))
    this.firstForms = segments.map(() => undefined)
    for (const entries of this.entries) {
      for (const { count, positionBytes } of entries) {
        this.count += count
        this.bytes += (4 * ROW + 2) * count + positionBytes + FORM_OVERHEAD_BYTES
      }
    }
  }

  /** Puts the term's positions in a document of segment `index` into `target`, ascending. */
  read(target: PositionBuffer, index: number, doc: number): void {
    target.count = 0
    let isMixed = false
    for (let form = this.firstForm(index); form; form = form.next) {
      const before = target.count
      form.addTo(target, doc)
      if (before > 0 && target.count > before) isMixed = true
    }
    if (isMixed) target.positions.subarray(0, target.count).sort()
  }

  /** The same positions modulo 32, a bit for each. Most documents that lack a phrase show it in these. */
  signature(index: number, doc: number): number {
    let signature = 0
    for (let form = this.firstForm(index); form; form = form.next) signature |= form.signature(doc)
    return signature
  }

  private firstForm(index: number): FormPositions | null {
    let first = this.firstForms[index]
    if (first !== undefined) return first
    first = null
    for (const entry of this.entries[index]) first = new FormPositions(this.segments[index], entry, first)
    this.firstForms[index] = first
    return first
  }
}
