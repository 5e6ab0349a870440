/** A term's first occurrences stand for all of them, which bounds the work on a long page. */
const MAX_OCCURRENCES = 64
/** An occurrence is its position above its term's number. A position has 24 bits. */
const TERM_BITS = 6
const TERM_MASK = (1 << TERM_BITS) - 1
export const MAX_TERMS = 32

/** About a sentence, in ideographs or words. */
const PASSAGE = 30

let occurrences = new Int32Array(MAX_TERMS * MAX_OCCURRENCES)
let merged = new Int32Array(occurrences.length)
const tally = new Float64Array(MAX_TERMS)

/** How near to each other a query's terms stand in one page. One is in use at a time. */
export class Proximity {
  private count = 0

  /** `rarities` has each term's idf. */
  constructor(private readonly rarities: readonly number[]) {}

  clear(): void {
    this.count = 0
  }

  /** Merges in those of a term's ascending positions that are before `end`. */
  add(term: number, positions: readonly number[], end: number): void {
    const most = Math.min(positions.length, MAX_OCCURRENCES)
    let from = 0
    let to = 0
    for (let index = 0; index < most && positions[index] < end; index++) {
      const occurrence = (positions[index] << TERM_BITS) | term
      while (from < this.count && occurrences[from] < occurrence) merged[to++] = occurrences[from++]
      merged[to++] = occurrence
    }
    while (from < this.count) merged[to++] = occurrences[from++]
    const spare = occurrences
    occurrences = merged
    merged = spare
    this.count = to
  }

  /** The most rarity that one passage holds, each term counted once. */
  bestPassage(): number {
    const { rarities, count } = this
    tally.fill(0, 0, rarities.length)
    let best = 0
    for (let first = 0, last = 0, held = 0; last < count; last++) {
      const term = occurrences[last] & TERM_MASK
      if (tally[term]++ === 0) held += rarities[term]
      for (; (occurrences[last] >> TERM_BITS) - (occurrences[first] >> TERM_BITS) >= PASSAGE; first++) {
        const leaving = occurrences[first] & TERM_MASK
        if (--tally[leaving] === 0) held -= rarities[leaving]
      }
      if (held > best) best = held
    }
    return best
  }

  /**
   * Each term gathers the rarity of its neighbours over the square of their
   * distance, and that saturates as a frequency does. `widths` says how many positions each term takes.
   */
  nearness(widths: readonly number[], saturation: number): number {
    const { rarities, count } = this
    tally.fill(0, 0, rarities.length)
    for (let index = 1; index < count; index++) {
      const before = occurrences[index - 1] & TERM_MASK
      const term = occurrences[index] & TERM_MASK
      if (term === before) continue
      const apart = (occurrences[index] >> TERM_BITS) - (occurrences[index - 1] >> TERM_BITS)
      const distance = Math.max(1, apart - widths[before] + 1)
      tally[before] += rarities[term] / (distance * distance)
      tally[term] += rarities[before] / (distance * distance)
    }
    let sum = 0
    for (let term = 0; term < rarities.length; term++) {
      sum += (Math.min(1, rarities[term]) * tally[term]) / (tally[term] + saturation)
    }
    return sum
  }
}
