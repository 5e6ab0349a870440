import { type BitWriter, lowestBit, readBits } from './bits.ts'

/**
 * Rice code with its two halves apart: first the low `width` bits of every number, bit-packed, then the rest of
 * each in unary. Reading then finds the ones a word at a time, and no number waits for the length of the one before.
 */

/** As many bits as one access gives. */
const WORD = 24

/** Writes `values[from..to)`. The writer must have room. */
export function writeRice(out: BitWriter, values: Int32Array, from: number, to: number, width: number): void {
  if (width > 0) out.pack(values, from, to, width)
  let word = 0
  let used = 0
  for (let index = from; index < to; index++) {
    for (used += values[index] >> width; used >= WORD; used -= WORD) {
      out.bits(word, WORD)
      word = 0
    }
    word |= 1 << used++
  }
  out.bits(word, used)
}

/** Reads numbers into `target[from..to)`, and returns the bit after them. */
export function readRice(
  view: DataView,
  bit: number,
  width: number,
  target: Int32Array,
  from: number,
  to: number,
): number {
  let next = bit + (to - from) * width
  for (let index = from, wordStart = next; index < to; wordStart += WORD) {
    for (let word = readBits(view, wordStart, WORD); word !== 0 && index < to; word &= word - 1) {
      const one = wordStart + lowestBit(word)
      target[index++] = ((one - next) << width) | readBits(view, bit, width)
      bit += width
      next = one + 1
    }
  }
  return next
}
