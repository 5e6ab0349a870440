import { bitWidth, withRoom } from '../index/bits.ts'

/** Candidates in a band, on average. Finer bands would save few verifications and cost more to sort. */
const BAND_SIZE = 8
const MOST_BANDS = 1024

/** Candidates that wait to be verified. They are sorted only into bands of score, which takes no branch. */
export class Waiting {
  count = 0
  /** A document and its score for each. */
  private entries = new Int32Array(1024)
  private spare = new Int32Array(1024)
  private lowest = 0
  private highest = 0
  private shift = 0
  private readonly starts = new Int32Array(MOST_BANDS + 1)

  add(doc: number, score: number): void {
    const at = 2 * this.count++
    if (at === this.entries.length) this.entries = withRoom(this.entries, at + 2)
    this.entries[at] = doc
    this.entries[at + 1] = score
    this.lowest = at === 0 ? score : Math.min(this.lowest, score)
    this.highest = at === 0 ? score : Math.max(this.highest, score)
  }

  /** Empties it, and returns the entries with the best band first. They hold until the next call. */
  takeSorted(): Int32Array {
    const { entries, starts, highest } = this
    const end = 2 * this.count
    const bandBits = bitWidth(Math.min(MOST_BANDS - 1, (this.count / BAND_SIZE) | 0))
    const shift = Math.max(0, bitWidth(highest - this.lowest) - bandBits)
    const bands = 1 << bandBits
    this.shift = shift
    this.count = 0
    this.spare = withRoom(this.spare, end)
    const sorted = this.spare
    for (let band = 0; band <= bands; band++) starts[band] = 0
    for (let at = 0; at < end; at += 2) starts[((highest - entries[at + 1]) >> shift) + 1] += 2
    for (let band = 1; band < bands; band++) starts[band] += starts[band - 1]
    for (let at = 0; at < end; at += 2) {
      const band = (highest - entries[at + 1]) >> shift
      const to = starts[band]
      starts[band] = to + 2
      sorted[to] = entries[at]
      sorted[to + 1] = entries[at + 1]
    }
    return sorted
  }

  /** The most that an entry after one with this score can have. */
  ceiling(score: number): number {
    return this.highest - (((this.highest - score) >> this.shift) << this.shift)
  }
}
