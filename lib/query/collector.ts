import type { Matcher } from './matcher.ts'
import { Waiting } from './waiting.ts'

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
  limit = 0
  private size = 0
  /** A heap with the worst document kept at its root. */
  private scores = new Int32Array(0)
  private docs = new Int32Array(0)
  private base = 0
  private verify: Matcher | undefined = undefined
  private batchSize = 0
  private readonly waiting = new Waiting()

  start(limit: number): void {
    this.limit = limit
    this.size = 0
    this.waiting.count = 0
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
    this.waiting.add(doc, score)
    if (this.waiting.count >= this.batchSize) this.settle()
  }

  /** Best first, each score multiplied by `unit`. */
  finish(unit: number): Scored[] {
    this.settle()
    const best: Scored[] = []
    while (this.size > 0) {
      best.push({ doc: this.docs[0], score: unit * this.scores[0] })
      this.size--
      this.replaceRoot(this.docs[this.size], this.scores[this.size])
    }
    return best.reverse()
  }

  /** Verifies the waiting candidates, which may raise the threshold. */
  settle(): void {
    const { waiting, verify } = this
    const end = 2 * waiting.count
    if (end === 0 || verify === undefined) return
    const entries = waiting.takeSorted()
    for (let at = 0; at < end; at += 2) {
      const doc = entries[at]
      const score = entries[at + 1]
      if (this.wouldKeep(doc, score) && verify(doc)) this.keep(this.base + doc, score)
      else if (waiting.ceiling(score) < this.threshold) return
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
