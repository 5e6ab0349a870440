import type { Matcher } from './matcher.ts'

/** A candidate's key is its score, then its document reversed, in the 53 bits of a float. */
const DOCS = 2 ** 23

export interface Scored {
  doc: number
  score: number
}

/**
 * Keeps the best documents: by score, then by the lower number. Where a match still has to be verified,
 * candidates wait and are verified best first, so positions are read for few that would not have been kept.
 */
export class Collector {
  /** An offer below this cannot be kept. */
  threshold = 0
  private limit = 0
  private size = 0
  /** A heap with the worst document kept at its root. */
  private scores = new Int32Array(0)
  private docs = new Int32Array(0)
  private base = 0
  private verify: Matcher | undefined = undefined
  private batchSize = 0
  private waiting = new Float64Array(1024)
  private waitingCount = 0

  start(limit: number): void {
    this.limit = limit
    this.size = 0
    this.waitingCount = 0
    this.threshold = 0
    if (limit <= this.docs.length) return
    this.scores = new Int32Array(limit)
    this.docs = new Int32Array(limit)
  }

  /** Offers now come from the partition that starts at `base`. Up to `batchSize` of them wait for `verify`. */
  enter(base: number, verify: Matcher | undefined, batchSize: number): void {
    this.settle()
    this.base = base
    this.verify = verify
    this.batchSize = batchSize
  }

  /** `score` is a whole number from 0 to 2^30. */
  offer(doc: number, score: number): void {
    if (!this.wouldKeep(doc, score)) return
    if (this.verify === undefined) {
      this.keep(this.base + doc, score)
      return
    }
    if (this.waitingCount === this.waiting.length) {
      const grown = new Float64Array(2 * this.waiting.length)
      grown.set(this.waiting)
      this.waiting = grown
    }
    this.waiting[this.waitingCount++] = score * DOCS + (DOCS - 1 - doc)
    if (this.waitingCount >= this.batchSize) this.settle()
  }

  /** Best first. */
  finish(): Scored[] {
    this.settle()
    const best: Scored[] = []
    while (this.size > 0) {
      best.push({ doc: this.docs[0], score: this.scores[0] })
      this.size--
      this.replaceRoot(this.docs[this.size], this.scores[this.size])
    }
    return best.reverse()
  }

  /** Verifies the waiting candidates, which may raise the threshold. */
  settle(): void {
    const { waiting, verify } = this
    let count = this.waitingCount
    this.waitingCount = 0
    for (let at = (count >> 1) - 1; at >= 0; at--) siftDown(waiting, count, at, waiting[at])
    while (count > 0) {
      const score = Math.floor(waiting[0] / DOCS) | 0
      const doc = (DOCS - 1 - (waiting[0] - score * DOCS)) | 0
      if (!this.wouldKeep(doc, score)) return
      if (verify?.(doc)) this.keep(this.base + doc, score)
      count--
      siftDown(waiting, count, 0, waiting[count])
    }
  }

  private wouldKeep(doc: number, score: number): boolean {
    return this.size < this.limit || this.isWorse(0, this.base + doc, score)
  }

  private isWorse(at: number, doc: number, score: number): boolean {
    return this.scores[at] < score || (this.scores[at] === score && this.docs[at] > doc)
  }

  private keep(doc: number, score: number): void {
    if (this.size < this.limit) this.push(doc, score)
    else this.replaceRoot(doc, score)
    if (this.size === this.limit) this.threshold = this.scores[0]
  }

  private push(doc: number, score: number): void {
    const { docs, scores } = this
    let at = this.size++
    for (; at > 0 && !this.isWorse((at - 1) >> 1, doc, score); at = (at - 1) >> 1) {
      docs[at] = docs[(at - 1) >> 1]
      scores[at] = scores[(at - 1) >> 1]
    }
    docs[at] = doc
    scores[at] = score
  }

  private replaceRoot(doc: number, score: number): void {
    const { docs, scores, size } = this
    let at = 0
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && this.isWorse(child + 1, docs[child], scores[child])) child++
      if (!this.isWorse(child, doc, score)) break
      docs[at] = docs[child]
      scores[at] = scores[child]
    }
    docs[at] = doc
    scores[at] = score
  }
}

/** Places `key` at or below `at` in a heap with the greatest key at its root. */
function siftDown(heap: Float64Array, size: number, at: number, key: number): void {
  for (let child = 2 * at + 1; child < size; at = child, child = 2 * at + 1) {
    if (child + 1 < size && heap[child + 1] > heap[child]) child++
    if (heap[child] <= key) break
    heap[at] = heap[child]
  }
  heap[at] = key
}
