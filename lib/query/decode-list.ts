import { withRoom } from '../index/bits.ts'
import { Postings } from '../index/postings.ts'
import type { Segment } from '../index/segment.ts'
import type { TermEntry } from '../index/term-cursor.ts'
import type { Term } from '../text/terms.ts'
import { impactOf } from './impact.ts'
import type { Norms } from './norms.ts'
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
function addForm(base: number, norms: Norms): void {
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
    frequencies[count++] = before + norms.weighted(doc, stored.frequencies[index], stored.fields[index])
  }
  for (; old < oldCount; old++, count++) {
    docs[count] = oldDocs[old]
    frequencies[count] = oldFrequencies[old]
  }
  spare.count = count
  ;[sums, spare] = [spare, sums]
}

/** Packs the form just read into `stored`, with the other forms in `sums`, from index `at`. Returns the new end. */
function packForms(base: number, norms: Norms, at: number): number {
  const { docs: otherDocs, frequencies: otherFrequencies, count: otherCount } = sums
  const { docs, frequencies, fields, count } = stored
  packed = withRoom(packed, at + count + otherCount)
  const target = packed
  let other = 0
  for (let index = 0; index < count; index++) {
    const doc = base + docs[index]
    for (; other < otherCount && otherDocs[other] < doc; other++) {
      target[at++] = pack(otherDocs[other], impactOf(otherFrequencies[other]))
    }
    const impact =
      other < otherCount && otherDocs[other] === doc
        ? impactOf(norms.weighted(doc, frequencies[index], fields[index]) + otherFrequencies[other++])
        : norms.impact(doc, frequencies[index], fields[index])
    target[at++] = pack(doc, impact)
  }
  for (; other < otherCount; other++) target[at++] = pack(otherDocs[other], impactOf(otherFrequencies[other]))
  return at
}

/** Appends one segment's postings to `packed`. The longest form comes last, so it is passed over only once. */
function packSegment(segment: Segment, entries: TermEntry[], base: number, norms: Norms, at: number): number {
  if (entries.length === 0) return at
  let longest = entries[0]
  for (const entry of entries) if (entry.count > longest.count) longest = entry
  sums.count = 0
  for (const entry of entries) {
    if (entry === longest) continue
    segment.readPostings(entry, stored)
    addForm(base, norms)
  }
  segment.readPostings(longest, stored)
  return packForms(base, norms, at)
}

/** Reads a term from each segment into one list. `bases` holds each segment's first document. */
export function decodeList(
  term: Term,
  segments: readonly Segment[],
  bases: Int32Array,
  norms: Norms,
): PostingList {
  let count = 0
  for (let index = 0; index < segments.length; index++) {
    count = packSegment(segments[index], segments[index].entries(term), bases[index], norms, count)
  }
  return new PostingList(packed, count, norms.classes.length)
}
