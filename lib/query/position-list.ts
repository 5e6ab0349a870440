import { bitWidth, SLACK_BYTES, viewOf, withRoom } from '../index/bits.ts'
import { PAGE_BYTES } from '../index/format.ts'
import { positionBits, readPositions } from '../index/positions.ts'
import { Postings } from '../index/postings.ts'
import type { Segment } from '../index/segment.ts'
import type { TermEntry } from '../index/term-cursor.ts'
import type { Term } from '../text/terms.ts'

/** A row is a posting's document, the bit where its positions start, and its frequency. */
const ROW = 3
/** About what a `FormPositions` costs besides its arrays. */
const FORM_OVERHEAD_BYTES = 600

const stored = new Postings()

/** Positions as they are read, in an array that is reused. */
export class PositionBuffer {
  count = 0
  positions = new Int32Array(64)
}

/** One form of a word in one segment. Its positions stay packed, and each page of them is read when first needed. */
class FormPositions {
  private readonly rows: Int32Array
  /** The first row of each range of 2^`shift` documents, which holds about four postings. */
  private readonly buckets: Int32Array
  private readonly shift: number
  private readonly packed: Uint8Array
  private readonly view: DataView
  private readonly isPageRead: Uint8Array
  /** How far into its page the first byte lies. */
  private readonly lead: number

  constructor(
    private readonly segment: Segment,
    private readonly entry: TermEntry,
  ) {
    const { count, positionBytes } = entry
    this.shift = bitWidth((segment.size / count) | 0) + 1
    const rowBytes = 4 * ROW * count
    const bucketCount = (segment.size >> this.shift) + 2
    this.lead = (entry.offset % PAGE_BYTES) | 0
    const pages = Math.ceil((this.lead + positionBytes + 1) / PAGE_BYTES)
    // One allocation, as each costs as much as decoding a hundred postings.
    const buffer = new ArrayBuffer(rowBytes + 4 * bucketCount + pages + positionBytes + SLACK_BYTES)
    this.rows = new Int32Array(buffer, 0, ROW * count)
    this.buckets = new Int32Array(buffer, rowBytes, bucketCount)
    this.isPageRead = new Uint8Array(buffer, rowBytes + 4 * bucketCount, pages)
    this.packed = new Uint8Array(buffer, rowBytes + 4 * bucketCount + pages)
    this.view = viewOf(this.packed)
    segment.readPostings(entry, stored)
    this.fillRows()
  }

  addTo(target: PositionBuffer, doc: number): void {
    const { rows, buckets } = this
    const end = buckets[(doc >> this.shift) + 1]
    let row = buckets[doc >> this.shift]
    while (row < end && rows[row] < doc) row += ROW
    if (row === end || rows[row] !== doc) return
    const bit = rows[row + 1]
    const frequency = rows[row + 2]
    const span = this.segment.spans[doc]
    const lastPage = ((this.lead + ((bit + positionBits(frequency, span)) >>> 3)) / PAGE_BYTES) | 0
    for (let page = ((this.lead + (bit >>> 3)) / PAGE_BYTES) | 0; page <= lastPage; page++) {
      if (this.isPageRead[page] === 0) this.readPage(page)
    }
    if (target.count + frequency > target.positions.length) {
      target.positions = withRoom(target.positions, target.count + frequency)
    }
    readPositions(this.view, bit, frequency, span, target.positions, target.count)
    target.count += frequency
  }

  private fillRows(): void {
    const { rows, buckets, shift } = this
    const { docs, frequencies, count } = stored
    const { spans } = this.segment
    for (let index = 0, bit = 0; index < count; index++) {
      const doc = docs[index]
      rows[ROW * index] = doc
      rows[ROW * index + 1] = bit
      rows[ROW * index + 2] = frequencies[index]
      buckets[(doc >> shift) + 1] = ROW * (index + 1)
      bit = (bit + positionBits(frequencies[index], spans[doc])) | 0
    }
    for (let bucket = 1; bucket < buckets.length; bucket++)
      buckets[bucket] = Math.max(buckets[bucket], buckets[bucket - 1])
  }

  private readPage(page: number): void {
    const from = Math.max(0, page * PAGE_BYTES - this.lead)
    const to = Math.min(this.entry.positionBytes, (page + 1) * PAGE_BYTES - this.lead)
    this.segment.file.copy(this.entry.offset + from, to - from, this.packed, from)
    this.isPageRead[page] = 1
  }
}

/** Where a term stands in the documents of one partition. A segment's part is decoded when first asked for. */
export class PositionList {
  /** Postings over all forms, deleted documents included. */
  readonly count: number = 0
  /** What it will take once all of it is read. */
  readonly bytes: number = 0
  private readonly entries: TermEntry[][]
  private readonly forms: (FormPositions[] | undefined)[]

  constructor(
    term: Term,
    private readonly segments: readonly Segment[],
  ) {
    this.entries = segments.map((segment) => segment.entries(term))
    this.forms = segments.map(() => undefined)
    for (const entries of this.entries) {
      for (const { count, positionBytes } of entries) {
        this.count += count
        this.bytes += (4 * ROW + 2) * count + positionBytes + FORM_OVERHEAD_BYTES
      }
    }
  }

  /** Puts the term's positions in a document of segment `index` into `target`, ascending. */
  read(target: PositionBuffer, index: number, doc: number): void {
    this.forms[index] ??= this.entries[index].map((entry) => new FormPositions(this.segments[index], entry))
    const forms = this.forms[index]
    target.count = 0
    let isMixed = false
    for (let at = 0; at < forms.length; at++) {
      const before = target.count
      forms[at].addTo(target, doc)
      if (before > 0 && target.count > before) isMixed = true
    }
    if (isMixed) target.positions.subarray(0, target.count).sort()
  }
}
