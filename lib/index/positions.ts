import { type BitWriter, bitWidth, larger, readBits } from './bits.ts'
import { readRice, writeRice } from './rice.ts'

/**
 * A posting's positions take a number of bits that follows from its frequency and its document's span.
 * So no offsets are stored, any posting's positions are read alone, and a merge copies them as bits.
 * A few positions are written plainly. More are written as Rice-coded gaps, padded to the most that those can take.
 */
const MOST_PLAIN = 3

const riceWidth = (frequency: number, span: number): number => larger(0, bitWidth(span) - bitWidth(frequency))

export function positionBits(frequency: number, span: number): number {
  const width = riceWidth(frequency, span)
  const asGaps = Math.imul(frequency, width + 1) + ((span - 1) >> width)
  const plainly = Math.imul(frequency, bitWidth(span - 1))
  // Chosen without a branch, as this runs over whole lists.
  const ifGaps = (MOST_PLAIN - frequency) >> 31
  return (asGaps & ifGaps) | (plainly & ~ifGaps)
}

export const MOST_BYTES_A_POSITION = 4

/** Writes `frequency` positions from index `at`, which ascend and are below `span`, and overwrites them. The writer must have room. */
export function writePositions(
  out: BitWriter,
  positions: Int32Array,
  at: number,
  frequency: number,
  span: number,
): void {
  const width = bitWidth(span - 1)
  if (frequency === 1) out.bits(positions[at], width)
  else if (frequency <= MOST_PLAIN) out.pack(positions, at, at + frequency, width)
  else writeGaps(out, positions, at, at + frequency, span)
}

function writeGaps(out: BitWriter, positions: Int32Array, from: number, to: number, span: number): void {
  const width = riceWidth(to - from, span)
  let padding = (span - 1) >> width
  for (let index = from, previous = 0; index < to; index++) {
    const gap = positions[index] - previous
    previous += gap
    positions[index] = gap
    padding -= gap >> width
  }
  writeRice(out, positions, from, to, width)
  out.zeros(padding)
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
  readRice(view, bit, riceWidth(frequency, span), target, at, at + frequency)
  for (let index = at + 1; index < at + frequency; index++) target[index] += target[index - 1]
}
