import { withRoom } from '../index/bits.ts'
import { Postings } from '../index/postings.ts'
import type { Segment } from '../index/segment.ts'
import type { TermEntry } from '../index/term-cursor.ts'
import type { Term } from '../text/terms.ts'
import { impactOf, weightedFrequency } from './impact.ts'
import { IMPACT_BITS, PostingList } from './posting-list.ts'

/** Documents with their weighted frequencies, summed over the forms of a word so far. */
class Sums {
  count = 0
  docs = new Int32Array(0)
  frequencies = new Float64Array(0)

  reset(room: number): void {
    this.count = 0
    if (room <= this.docs.length) return
    this.docs = new Int32Array(2 * room)
    this.frequencies = new Float64Array(2 * room)
  }
}

const stored = new Postings()
let sums = new Sums()
let spare = new Sums()
let packed = new Int32Array(0)

/** Adds the form just read into `stored` to `sums`. */
function addForm(base: number, lengthFactors: Float32Array): void {
  const { docs: oldDocs, frequencies: oldFrequencies, count: oldCount } = sums
  spare.reset(oldCount + stored.count)
  const { docs, frequencies } = spare
  let count = 0
  let old = 0
  for (let index = 0; index < stored.count; index++) {
    const doc = base + stored.docs[index]
    for (; old < oldCount && oldDocs[old] < doc; old++, count++) {
      docs[count] = oldDocs[old]
      frequencies[count] = oldFrequencies[old]
    }
    const before = old < oldCount && oldDocs[old] === doc ? oldFrequencies[old++] : 0
    docs[count] = doc
    frequencies[count++] =
      before + weightedFrequency(stored.frequencies[index], stored.fields[index], lengthFactors[doc])
  }
  for (; old < oldCount; old++, count++) {
    docs[count] = oldDocs[old]
    frequencies[count] = oldFrequencies[old]
  }
  spare.count = count
  ;[sums, spare] = [spare, sums]
}

/** Appends one segment's postings to `packed` from index `at`, and returns the new end. */
function packSegment(
  segment: Segment,
  entries: TermEntry[],
  base: number,
  lengthFactors: Float32Array,
  at: number,
): number {
  sums.count = 0
  for (const entry of entries) {
    segment.readPostings(entry, stored)
    addForm(base, lengthFactors)
  }
  const { docs, frequencies, count } = sums
  packed = withRoom(packed, at + count)
  const target = packed
  for (let index = 0; index < count; index++)
    target[at + index] = (docs[index] << IMPACT_BITS) | impactOf(frequencies[index])
  return at + count
}

/** Reads a term from each segment into one list. `bases` holds each segment's first document. */
export function decodeList(
  term: Term,
  segments: readonly Segment[],
  bases: Int32Array,
  lengthFactors: Float32Array,
): PostingList {
  let count = 0
  for (let index = 0; index < segments.length; index++) {
    count = packSegment(segments[index], segments[index].entries(term), bases[index], lengthFactors, count)
  }
  return new PostingList(packed, count, lengthFactors.length)
}
