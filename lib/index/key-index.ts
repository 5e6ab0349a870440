/** Finds a segment's documents by their value in a column. Two typed arrays, as a `Map` of a million takes 50 MB. */
export class KeyIndex {
  /** Each bucket's first document and each document's next, plus one; 0 ends a chain. */
  private readonly firsts: Int32Array
  private readonly nexts: Int32Array
  private readonly shift: number

  constructor(private readonly keys: ArrayLike<number>) {
    this.shift = Math.clz32(keys.length + 1)
    this.firsts = new Int32Array(2 ** (32 - this.shift))
    this.nexts = new Int32Array(keys.length)
    for (let doc = keys.length - 1; doc >= 0; doc--) {
      const bucket = this.bucketOf(keys[doc])
      this.nexts[doc] = this.firsts[bucket]
      this.firsts[bucket] = doc + 1
    }
  }

  /** In ascending order. */
  *docs(key: number): Generator<number> {
    for (let doc = this.firsts[this.bucketOf(key)] - 1; doc >= 0; doc = this.nexts[doc] - 1) {
      if (this.keys[doc] === key) yield doc
    }
  }

  private bucketOf(key: number): number {
    return Math.imul(key ^ (key / 2 ** 32), 0x9e3779b1) >>> this.shift
  }
}
