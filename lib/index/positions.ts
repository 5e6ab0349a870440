import { type BitWriter, bitWidth, lowestBit, MAX_BITS, readBits } from './bits.ts'

/**
 * A posting's positions take a number of bits that follows from its frequency and its document's span.
 * So no offsets are stored, any posting's positions are read alone, and a merge copies them as bits.
 * A few positions are written plainly; more in Elias-Fano code, which is shorter from four on.
 */
const MOST_PLAIN = 3

const lowWidth = (frequency: number, span: number): number =>
  Math.max(0, bitWidth(span) - bitWidth(frequency))

export function positionBits(frequency: number, span: number): number {
  if (frequency <= MOST_PLAIN) return frequency * bitWidth(span - 1)
  const width = lowWidth(frequency, span)
  return frequency * (width + 1) + ((span - 1) >> width)
}

/** Writes the first `frequency` of `positions`, which ascend and are below `span`. */
export function writePositions(out: BitWriter, positions: Int32Array, frequency: number, span: number): void {
  out.reserve(4 * frequency + 1)
  if (frequency <= MOST_PLAIN) {
    const width = bitWidth(span - 1)
    for (let index = 0; index < frequency; index++) out.bits(positions[index], width)
    return
  }
  const width = lowWidth(frequency, span)
  for (let index = 0; index < frequency; index++) out.bits(positions[index] & ((1 << width) - 1), width)
  let high = 0
  for (let index = 0; index < frequency; index++) {
    out.unary((positions[index] >> width) - high)
    high = positions[index] >> width
  }
  out.zeros(((span - 1) >> width) - high)
}

/** Decodes the positions that start at `bit` into `target`, from index `at`. */
export function readPositions(
  view: DataView,
  bit: number,
  frequency: number,
  span: number,
  target: Int32Array,
  at: number,
): void {
  if (frequency <= MOST_PLAIN) {
    const width = bitWidth(span - 1)
    for (let index = 0; index < frequency; index++)
      target[at + index] = readBits(view, bit + index * width, width)
    return
  }
  const width = lowWidth(frequency, span)
  const highStart = bit + frequency * width
  for (let index = 0, skipped = 0; index < frequency; skipped += MAX_BITS) {
    let word = readBits(view, highStart + skipped, MAX_BITS)
    for (; word !== 0 && index < frequency; word &= word - 1, index++) {
      const high = skipped + lowestBit(word) - index
      target[at + index] = (high << width) | readBits(view, bit + index * width, width)
    }
  }
}
