import { type BitWriter, bitWidth, lowestBit, MAX_BITS, readBits, withRoom } from './bits.ts'

/** Lists are decoded whole, so blocks serve only to fit widths; short ones follow a list's bursts closely. */
const BLOCK = 32
const INDEX_BITS = 5
const GAP_WIDTH_BITS = 5
const FIELDS_WIDTH_BITS = 4
const MAX_BLOCK_BYTES = 16 + 10 * BLOCK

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
    this.reserve(this.count)
    this.docs[index] = doc
    this.frequencies[index] = frequency
    this.fields[index] = fields
  }

  write(out: BitWriter): void {
    for (let from = 0; from < this.count; from += BLOCK)
      this.writeBlock(out, from, Math.min(this.count, from + BLOCK))
    out.align()
  }

  /** Decodes `count` postings that start at byte `at`. */
  read(view: DataView, at: number, count: number): void {
    this.reserve(count)
    this.count = count
    let bit = 8 * at
    for (let from = 0; from < count; from += BLOCK)
      bit = this.readBlock(view, bit, from, Math.min(count, from + BLOCK))
  }

  private writeBlock(out: BitWriter, from: number, to: number): void {
    const { docs, frequencies, fields } = this
    const before = from === 0 ? -1 : docs[from - 1]
    let gapBits = 0
    let frequencyBits = 0
    let withFields = 0
    for (let index = from, previous = before; index < to; previous = docs[index++]) {
      gapBits |= docs[index] - previous - 1
      frequencyBits |= frequencies[index] - 1
      if (fields[index] !== 0) withFields++
    }
    const gapWidth = bitWidth(gapBits)
    const frequencyWidth = bitWidth(frequencyBits)
    out.reserve(MAX_BLOCK_BYTES)
    out.bits(gapWidth, GAP_WIDTH_BITS)
    out.unary(frequencyWidth)
    for (let index = from, previous = before; index < to; previous = docs[index++]) {
      out.bits(docs[index] - previous - 1, gapWidth)
    }
    for (let index = from; frequencyWidth > 0 && index < to; index++)
      out.bits(frequencies[index] - 1, frequencyWidth)
    for (let index = from; withFields > 0; index++) {
      if (fields[index] === 0) continue
      const width = bitWidth(fields[index])
      out.bits(1, 1)
      out.bits(index - from, INDEX_BITS)
      out.bits(width, FIELDS_WIDTH_BITS)
      out.bits(fields[index], width)
      withFields--
    }
    out.bits(0, 1)
  }

  /** Returns the bit after the block. */
  private readBlock(view: DataView, bit: number, from: number, to: number): number {
    const { docs, frequencies, fields } = this
    const gapWidth = readBits(view, bit, GAP_WIDTH_BITS)
    bit += GAP_WIDTH_BITS
    const frequencyWidth = lowestBit(readBits(view, bit, MAX_BITS) | (1 << MAX_BITS))
    bit += frequencyWidth + 1
    let frequencyBit = bit + (to - from) * gapWidth
    let doc = from === 0 ? -1 : docs[from - 1]
    for (let index = from; index < to; index++) {
      doc += readBits(view, bit, gapWidth) + 1
      docs[index] = doc
      frequencies[index] = readBits(view, frequencyBit, frequencyWidth) + 1
      fields[index] = 0
      bit += gapWidth
      frequencyBit += frequencyWidth
    }
    for (bit = frequencyBit; readBits(view, bit++, 1) === 1; ) {
      const index = from + readBits(view, bit, INDEX_BITS)
      const width = readBits(view, bit + INDEX_BITS, FIELDS_WIDTH_BITS)
      bit += INDEX_BITS + FIELDS_WIDTH_BITS
      fields[index] = readBits(view, bit, width)
      bit += width
    }
    return bit
  }
}
