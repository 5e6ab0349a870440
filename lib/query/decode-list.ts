import { withRoom } from '../index/bits.ts'
import { Postings } from '../index/postings.ts'
import type { Segment } from '../index/segment.ts'
import type { TermEntry } from '../index/term-cursor.ts'
import type { Term } from '../text/terms.ts'
import { impactOf, weightedFrequency } from './impact.ts'
import { pack } from './packed.ts'
import { PostingList } from './posting-list.ts'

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

/** Packs the form just read into `stored`, with the other forms in `sums`, from index `at`. Returns the new end. */
function packForms(base: number, lengthFactors: Float32Array, at: number): number {
  const { docs: otherDocs, frequencies: otherFrequencies, count: otherCount } = sums
  const { docs, frequencies, fields, count } = stored
  packed = withRoom(packed, at + count + otherCount)
  const target = packed
  let other = 0
  for (let index = 0; index < count; index++) {
    const doc = base + docs[index]
    let weighted = weightedFrequency(frequencies[index], fields[index], lengthFactors[doc])
    for (; other < otherCount && otherDocs[other] <= doc; other++) {
      if (otherDocs[other] === doc) weighted += otherFrequencies[other]
      else target[at++] = pack(otherDocs[other], impactOf(otherFrequencies[other]))
    }
    target[at++] = pack(doc, impactOf(weighted))
  }
  for (; other < otherCount; other++) target[at++] = pack(otherDocs[other], impactOf(otherFrequencies[other]))
  return at
}

/** Appends one segment's postings to `packed`. The longest form comes last, so it is passed over only once. */
function packSegment(
  segment: Segment,
  entries: TermEntry[],
  base: number,
  lengthFactors: Float32Array,
  at: number,
): number {
  if (entries.length === 0) return at
  let longest = entries[0]
  for (const entry of entries) if (entry.count > longest.count) longest = entry
  sums.count = 0
  for (const entry of entries) {
    if (entry === longest) continue
    segment.readPostings(entry, stored)
    addForm(base, lengthFactors)
  }
  segment.readPostings(longest, stored)
  return packForms(base, lengthFactors, at)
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
