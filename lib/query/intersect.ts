import { withRoom } from '../index/bits.ts'
import type { Bitmap } from './bitmap.ts'
import type { Collector } from './collector.ts'
import { docIn, impactIn, seek } from './packed.ts'
import type { Scorer } from './scorer.ts'

let candidateDocs = new Int32Array(0)
let candidateScores = new Int32Array(0)

function begin({ list: { postings }, weight }: Scorer, allowed: Bitmap): number {
  candidateDocs = withRoom(candidateDocs, postings.length)
  candidateScores = withRoom(candidateScores, postings.length)
  const docs = candidateDocs
  const scores = candidateScores
  let count = 0
  for (let index = 0; index < postings.length; index++) {
    const doc = docIn(postings[index])
    docs[count] = doc
    scores[count] = Math.imul(weight, impactIn(postings[index]))
    count += (allowed[doc >> 5] >>> doc) & 1
  }
  return count
}

/** Drops, with no branch, the candidates whose bit is clear. Bit `doc` is in `words[((doc >> 5) & mask) << stride]`. */
function sift(words: Int32Array, mask: number, stride: number, count: number): number {
  const docs = candidateDocs
  const scores = candidateScores
  let kept = 0
  for (let index = 0; index < count; index++) {
    const doc = docs[index]
    docs[kept] = doc
    scores[kept] = scores[index]
    kept += (words[((doc >> 5) & mask) << stride] >>> doc) & 1
  }
  return kept
}

/** These two add a term to the candidates' scores, drop those that lack it if it is required, and return how many are left. */
function applyDense({ list, weight, isRequired }: Scorer, count: number): number {
  const docs = candidateDocs
  const scores = candidateScores
  let kept = 0
  for (let index = 0; index < count; index++) {
    const impact = list.denseImpact(docs[index])
    if (impact === 0 && isRequired) continue
    docs[kept] = docs[index]
    scores[kept++] = scores[index] + Math.imul(weight, impact)
  }
  return kept
}

function applySparse({ list: { postings }, weight, isRequired }: Scorer, count: number): number {
  const docs = candidateDocs
  const scores = candidateScores
  let kept = 0
  for (let index = 0, at = 0; index < count; index++) {
    at = seek(postings, at, docs[index])
    const isFound = at < postings.length && docIn(postings[at]) === docs[index]
    if (!isFound && isRequired) continue
    docs[kept] = docs[index]
    scores[kept++] = scores[index] + (isFound ? Math.imul(weight, impactIn(postings[at])) : 0)
  }
  return kept
}

/**
 * Ranks the documents of `scorers[0]`, a sparse required term, that have the other required terms too.
 * A term at a time, which keeps each loop on one list.
 */
export function intersect(scorers: readonly Scorer[], allowed: Bitmap, collector: Collector): void {
  let count = begin(scorers[0], allowed)
  for (let index = 1; index < scorers.length && scorers[index].isRequired && count > 0; index++) {
    const { list } = scorers[index]
    count = list.isDense
      ? sift(list.blocks, -1, 1, count)
      : sift(list.sieve(), list.sieve().length - 1, 0, count)
  }
  for (let index = 1; index < scorers.length && count > 0; index++) {
    count = scorers[index].list.isDense
      ? applyDense(scorers[index], count)
      : applySparse(scorers[index], count)
  }
  const docs = candidateDocs
  const scores = candidateScores
  for (let index = 0; index < count; index++) {
    if (scores[index] >= collector.threshold) collector.offer(docs[index], scores[index])
  }
}
