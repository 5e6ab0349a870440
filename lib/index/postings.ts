import { type BitWriter, bitWidth, lowestBit, readBits, withRoom } from './bits.ts'
import { readRice, writeRice } from './rice.ts'

/** Blocks serve only to fit widths; short ones follow a list's bursts closely. */
const BLOCK = 32
const INDEX_BITS = 5
const GAP_WIDTH_BITS = 5
const FIELDS_WIDTH_BITS = 4
const MAX_RICE_WIDTH = 22
const MAX_BLOCK_BYTES = 16 + 12 * BLOCK

const gaps = new Int32Array(BLOCK)
const extraOccurrences = new Int32Array(BLOCK)

/** The logarithm of the mean, kept low enough that a width plus one fits a word in unary. */
const riceWidth = (sum: number, count: number): number =>
  Math.min(MAX_RICE_WIDTH, bitWidth(((sum / count) | 0) >> 1))

/** One term's postings in one segment, in arrays that are reused from term to term. */
export class Postings {
  count = 0
  docs = new Int32Array(BLOCK)
  frequencies = new Int32Array(BLOCK)
  /** See fields.ts; 0 for a term that is only in the text. */
  fields = new Int32Array(BLOCK)

  reserve(count: number): void {
    if (count <= this.docs.length) return
    this.docs = withRoom(this.docs, count)
    this.frequencies = withRoom(this.frequencies, count)
    this.fields = withRoom(this.fields, count)
  }

  add(doc: number, frequency: number, fields: number): void {
    const index = this.count++
    if (index === this.docs.length) this.reserve(this.count)
    this.docs[index] = doc
    this.frequencies[index] = frequency
    this.fields[index] = fields
  }

  /** Writes the postings `from` up to `to`. `from` must start a block. */
  write(out: BitWriter, from: number, to: number): void {
    for (; from < to; from += BLOCK) this.writeBlock(out, from, Math.min(to, from + BLOCK))
  }

  /** Decodes `count` postings that start at `bit`, in place of what was here. The first gap counts from `base`. */
  read(view: DataView, bit: number, count: number, base: number): void {
    this.count = 0
    this.append(view, bit, count, base)
  }

  /** As `read`, but after what is here. */
  append(view: DataView, bit: number, count: number, base: number): void {
    const start = this.count
    const end = start + count
    this.reserve(end)
    this.count = end
    for (let from = start; from < end; from += BLOCK) {
      bit = this.readBlock(
        view,
        bit,
        from,
        Math.min(end, from + BLOCK),
        from === start ? base - 1 : this.docs[from - 1],
      )
    }
  }

  private writeBlock(out: BitWriter, from: number, to: number): void {
    const { docs, frequencies, fields } = this
    const count = to - from
    const before = from === 0 ? -1 : docs[from - 1]
    let repeats = 0
    let anyFields = 0
    for (let index = 0, previous = before; index < count; previous = docs[from + index++]) {
      gaps[index] = docs[from + index] - previous - 1
      extraOccurrences[index] = frequencies[from + index] - 1
      repeats += extraOccurrences[index]
      anyFields |= fields[from + index]
    }
    out.reserve(MAX_BLOCK_BYTES)
    const gapWidth = riceWidth(docs[to - 1] - before - count, count)
    out.bits(gapWidth, GAP_WIDTH_BITS)
    writeRice(out, gaps, 0, count, gapWidth)
    // In unary: 0 when every frequency is 1, else the width plus 1.
    const frequencyCode = repeats === 0 ? 0 : riceWidth(repeats, count) + 1
    out.bits(1 << frequencyCode, frequencyCode + 1)
    if (repeats > 0) writeRice(out, extraOccurrences, 0, count, frequencyCode - 1)
    if (anyFields !== 0) this.writeFields(out, from, to)
    out.bits(0, 1)
  }

  private writeFields(out: BitWriter, from: number, to: number): void {
    for (let index = from; index < to; index++) {
      const fields = this.fields[index]
      if (fields === 0) continue
      out.bits(1, 1)
      out.bits(index - from, INDEX_BITS)
      out.bits(bitWidth(fields), FIELDS_WIDTH_BITS)
      out.bits(fields, bitWidth(fields))
    }
  }

  /** Returns the bit after the block. */
  private readBlock(view: DataView, bit: number, from: number, to: number, before: number): number {
    const { docs, frequencies, fields } = this
    bit = readRice(view, bit + GAP_WIDTH_BITS, readBits(view, bit, GAP_WIDTH_BITS), docs, from, to)
    const frequencyCode = lowestBit(readBits(view, bit, MAX_RICE_WIDTH + 2))
    bit += frequencyCode + 1
    if (frequencyCode > 0) bit = readRice(view, bit, frequencyCode - 1, frequencies, from, to)
    const frequencyMask = frequencyCode > 0 ? -1 : 0
    for (let index = from, doc = before; index < to; index++) {
      doc = (doc + docs[index] + 1) | 0
      docs[index] = doc
      frequencies[index] = (frequencies[index] & frequencyMask) + 1
      fields[index] = 0
    }
    while (readBits(view, bit++, 1) === 1) {
      const index = from + readBits(view, bit, INDEX_BITS)
      const width = readBits(view, bit + INDEX_BITS, FIELDS_WIDTH_BITS)
      bit += INDEX_BITS + FIELDS_WIDTH_BITS
      fields[index] = readBits(view, bit, width)
      bit += width
    }
    return bit
  }
}
