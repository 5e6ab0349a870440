import { countBits, lowestBit, withRoom } from '../index/bits.ts'
import type { Bitmap } from './bitmap.ts'
import type { Collector } from './collector.ts'
import { docIn, impactIn, seek } from './packed.ts'
import { hasAny, type Scorer } from './scorer.ts'

/**
 * A batch of candidates, in ascending order, scored a term at a time so that each loop stays on one list.
 * A step keeps some of the first `count` and returns how many. Which ones is too random for the processor to
 * predict, so a step writes every candidate and advances by a computed 0 or 1.
 */
let candidateDocs = new Int32Array(0)
let candidateScores = new Int32Array(0)

const reaches = (score: number, needed: number): number => (needed - 1 - score) >>> 31

function reserve(count: number): void {
  if (count <= candidateDocs.length) return
  candidateDocs = withRoom(candidateDocs, count)
  candidateScores = withRoom(candidateScores, count)
}

/** Starts a batch with the allowed documents in which a sparse term alone scores `needed`. */
export function takePostings(
  { list: { postings }, weight }: Scorer,
  allowed: Bitmap,
  needed: number,
): number {
  reserve(postings.length)
  const docs = candidateDocs
  const scores = candidateScores
  let count = 0
  for (let index = 0; index < postings.length; index++) {
    const doc = docIn(postings[index])
    const score = Math.imul(weight, impactIn(postings[index]))
    docs[count] = doc
    scores[count] = score
    count += (allowed[doc >> 5] >>> doc) & reaches(score, needed)
  }
  return count
}

/** As `takePostings`, but each document's score is taken out of `sums`, leaving 0. */
export function takeSums(
  { list: { postings } }: Scorer,
  sums: Int32Array,
  allowed: Bitmap,
  needed: number,
): number {
  reserve(postings.length)
  const docs = candidateDocs
  const scores = candidateScores
  let count = 0
  for (let index = 0; index < postings.length; index++) {
    const doc = docIn(postings[index])
    const score = sums[doc]
    sums[doc] = 0
    docs[count] = doc
    scores[count] = score
    count += (allowed[doc >> 5] >>> doc) & reaches(score, needed)
  }
  return count
}

/** Appends the documents of one word of a bitmap, with no score yet. */
export function takeBlock(block: number, word: number, count: number): number {
  reserve(count + 32)
  for (; word !== 0; word &= word - 1, count++) {
    candidateDocs[count] = (block << 5) + lowestBit(word)
    candidateScores[count] = 0
  }
  return count
}

/** Keeps those that may have the term. */
export function sift({ list }: Scorer, count: number): number {
  const words = list.isDense ? list.blocks : list.sieve()
  const mask = list.isDense ? -1 : words.length - 1
  const stride = list.isDense ? 1 : 0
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

/** These two add a term to the scores, and keep those that then have `needed`. A required term was sifted for before. */
function addDense({ list: { blocks, impacts }, weight }: Scorer, count: number, needed: number): number {
  const docs = candidateDocs
  const scores = candidateScores
  let kept = 0
  for (let index = 0; index < count; index++) {
    const doc = docs[index]
    const at = (doc >> 5) << 1
    const word = blocks[at]
    const ifFound = -((word >>> doc) & 1)
    const impact = impacts[(blocks[at + 1] + countBits(word & ~(-1 << doc))) & ifFound] & ifFound
    const score = (scores[index] + Math.imul(weight, impact)) | 0
    docs[kept] = doc
    scores[kept] = score
    kept += reaches(score, needed)
  }
  return kept
}

function addSparse({ list, weight, isRequired }: Scorer, count: number, needed: number): number {
  const { postings } = list
  const sieve = list.sieve()
  const mask = sieve.length - 1
  const docs = candidateDocs
  const scores = candidateScores
  let kept = 0
  for (let index = 0, at = 0; index < count; index++) {
    const doc = docs[index]
    let score = scores[index]
    if ((sieve[(doc >> 5) & mask] >>> doc) & 1) {
      at = seek(postings, at, doc)
      if (at < postings.length && docIn(postings[at]) === doc)
        score += Math.imul(weight, impactIn(postings[at]))
      else if (isRequired) continue
    }
    docs[kept] = doc
    scores[kept] = score
    kept += reaches(score, needed)
  }
  return kept
}

/**
 * Adds the terms from `scorers[from]` on to the candidates' scores. As in MaxScore, a candidate is dropped once the
 * terms that are left cannot lift it to the threshold. `needed` is what it takes before the first of them.
 */
export function addRest(scorers: readonly Scorer[], from: number, count: number, needed: number): number {
  for (let index = from; index < scorers.length && count > 0; index++) {
    const scorer = scorers[index]
    needed += scorer.bound
    count = scorer.list.isDense ? addDense(scorer, count, needed) : addSparse(scorer, count, needed)
  }
  return count
}

/** Offers the candidates that have none of the first `done` terms, whose documents were offered before. */
export function offerBatch(
  count: number,
  scorers: readonly Scorer[],
  done: number,
  collector: Collector,
): void {
  const docs = candidateDocs
  const scores = candidateScores
  for (let index = 0; index < count; index++) {
    if (scores[index] < collector.threshold || hasAny(scorers, done, docs[index])) continue
    collector.offer(docs[index], scores[index])
  }
}
