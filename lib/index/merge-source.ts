import { bitWidth } from './bits.ts'
import type { ColumnSource } from './columns.ts'
import type { LabelColumn, NumberColumn } from './format.ts'
import { FileWindow } from './paged-file.ts'
import { positionBits } from './positions.ts'
import type { Postings } from './postings.ts'
import { readAddresses, readLabels, readNumbers, type Segment } from './segment.ts'
import { TermCursor } from './term-cursor.ts'
import type { TermWriter } from './term-writer.ts'

export const MERGE_READ_AHEAD = 1 << 17

/** One input of a merge: a segment's surviving documents, under their new numbers. */
export class MergeSource implements ColumnSource {
  readonly cursor: TermCursor
  /** How many documents survive. */
  readonly size: number
  /** Each document's number in the merged segment, or -1. */
  private readonly newDocs: Int32Array
  private readonly lists: FileWindow

  constructor(
    readonly segment: Segment,
    deleted: ReadonlySet<number>,
    firstDoc: number,
  ) {
    let next = firstDoc
    this.newDocs = Int32Array.from(readNumbers(segment.file, 'id'), (id) => (deleted.has(id) ? -1 : next++))
    this.size = next - firstDoc
    this.cursor = new TermCursor(segment.blocks, false)
    this.lists = new FileWindow(segment.file, MERGE_READ_AHEAD)
  }

  readonly keeps = (doc: number): boolean => this.newDocs[doc] >= 0

  /** Adds the lists of the cursor's term to the term being written. Positions are copied as bits, undecoded. */
  copyTerm(writer: TermWriter, scratch: Postings): void {
    const { count, offset, positionBytes, postingBytes } = this.cursor
    const at = this.lists.load(offset, positionBytes + postingBytes) | 0
    const postingsAt = at + positionBytes
    const { view, bytes } = this.lists
    if (this.size === this.segment.size) {
      writer.postings.append(view, 8 * postingsAt, count, this.newDocs[0])
      writer.out.copyBits(view, 8 * at, 8 * (postingsAt - 1) + bitWidth(bytes[postingsAt - 1]) - 1)
    } else {
      scratch.read(view, 8 * postingsAt, count, 0)
      this.copySurvivors(writer, scratch, view, 8 * at)
    }
  }

  numbers(column: NumberColumn): ArrayLike<number> {
    return readNumbers(this.segment.file, column).filter((_, doc) => this.keeps(doc))
  }

  labels(column: LabelColumn): string[] {
    const { codes, values } = readLabels(this.segment.file, column)
    return Array.from(
      codes.filter((_, doc) => this.keeps(doc)),
      (code) => values[code],
    )
  }

  addresses(): Uint8Array {
    const { lines, starts } = readAddresses(this.segment.file, this.segment.size)
    let length = 0
    for (let doc = 0; doc < this.segment.size; doc++) {
      if (this.keeps(doc)) length += lines.copy(lines, length, starts[doc], starts[doc + 1])
    }
    return lines.subarray(0, length)
  }

  private copySurvivors(
    writer: TermWriter,
    { count, docs, frequencies, fields }: Postings,
    view: DataView,
    bit: number,
  ): void {
    const { spans } = this.segment
    let uncopied = bit
    for (let index = 0; index < count; index++) {
      const doc = docs[index]
      const end = bit + positionBits(frequencies[index], spans[doc])
      if (this.newDocs[doc] >= 0) {
        writer.postings.add(this.newDocs[doc], frequencies[index], fields[index])
      } else {
        writer.out.copyBits(view, uncopied, bit)
        uncopied = end
      }
      bit = end
    }
    writer.out.copyBits(view, uncopied, bit)
  }
}
