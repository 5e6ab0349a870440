import { countBits } from '../index/bits.ts'
import type { Candidate } from './candidate.ts'
import { resemblance, sketchOf } from './resemblance.ts'

/**
 * In positions. Short pages often differ in just the word that matters, as a date or a model number, so they are
 * never folded; different titles call for a longer and closer agreement.
 */
const SAME_TITLE = { shortest: 30, resemblance: 0.8 }
const OTHER_TITLE = { shortest: 100, resemblance: 0.9 }
/** Of a fingerprint's 32 bits, the loosest copies differ in about 3 and unrelated texts in 16. */
const MOST_DIFFERING_BITS = 8
/** Copies differ in length by no more than this share. */
const LENGTH_TOLERANCE = 0.2

/** Tells the near-duplicates in one list of results. Only pages whose fingerprints are alike are read. */
export class Duplicates {
  private readonly sketches = new Map<Candidate, Int32Array>()

  isCopy(candidate: Candidate, original: Candidate): boolean {
    if (countBits(candidate.fingerprint ^ original.fingerprint) > MOST_DIFFERING_BITS) return false
    const length = candidate.textLength
    if (length < SAME_TITLE.shortest || candidate.tier !== original.tier) return false
    if (Math.abs(original.textLength - length) > LENGTH_TOLERANCE * length) return false
    const rule = original.page.title === candidate.page.title ? SAME_TITLE : OTHER_TITLE
    return (
      length >= rule.shortest &&
      resemblance(this.sketch(candidate), this.sketch(original)) >= rule.resemblance
    )
  }

  private sketch(candidate: Candidate): Int32Array {
    const sketch = this.sketches.get(candidate) ?? sketchOf(candidate.page.text)
    this.sketches.set(candidate, sketch)
    return sketch
  }
}
