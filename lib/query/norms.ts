import { impactOf, lengthClass, lengthFactor, weightedFrequency } from './impact.ts'

const CLASS_BITS = 8
/** Nearly every posting has a frequency below this. */
const TABLED_FREQUENCIES = 32

/** What the lengths of a partition's documents do to their postings' impacts. */
export class Norms {
  readonly classes: Uint8Array
  averageLength = 0
  private readonly factors = new Float32Array(1 << CLASS_BITS)
  /** The impact of each frequency in the text alone, for each class of length. It saves a division a posting. */
  private readonly impacts = new Uint8Array(TABLED_FREQUENCIES << CLASS_BITS)

  constructor(lengths: Int32Array) {
    this.classes = new Uint8Array(lengths.length)
    for (let doc = 0; doc < lengths.length; doc++) this.classes[doc] = lengthClass(lengths[doc])
  }

  setAverageLength(averageLength: number): void {
    this.averageLength = averageLength
    const { factors, impacts } = this
    for (let ofClass = 0; ofClass < factors.length; ofClass++) {
      factors[ofClass] = lengthFactor(ofClass, averageLength)
      for (let frequency = 1; frequency < TABLED_FREQUENCIES; frequency++) {
        impacts[(frequency << CLASS_BITS) | ofClass] = impactOf(
          weightedFrequency(frequency, 0, factors[ofClass]),
        )
      }
    }
  }

  weighted(doc: number, frequency: number, fields: number): number {
    return weightedFrequency(frequency, fields, this.factors[this.classes[doc]])
  }

  impact(doc: number, frequency: number, fields: number): number {
    if (fields === 0 && frequency < TABLED_FREQUENCIES)
      return this.impacts[(frequency << CLASS_BITS) | this.classes[doc]]
    return impactOf(this.weighted(doc, frequency, fields))
  }
}
