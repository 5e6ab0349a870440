import { insertInOrder, lastAtMost } from '../index/sorted.ts'
import { contains } from './bitmap.ts'
import { all, type Condition, isPlainTerm, type Phrase } from './condition.ts'
import { PositionBuffer } from './form-positions.ts'
import type { Partition } from './partition.ts'
import type { PositionList } from './position-list.ts'
import type { PostingList } from './posting-list.ts'

/** Decides one document of a partition, whether deleted or not. It reads no list before it has to. */
export type Matcher = (doc: number) => boolean

interface Slot {
  list: PositionList
  offset: number
}

const starts = new PositionBuffer()
const later = new PositionBuffer()

/** Keeps the `starts` that have one of `later` at `distance` after them. */
function narrowStarts(distance: number): void {
  const { positions } = starts
  const others = later.positions
  let kept = 0
  for (let index = 0, other = 0; index < starts.count && other < later.count; ) {
    const difference = others[other] - distance - positions[index]
    if (difference === 0) positions[kept++] = positions[index]
    if (difference >= 0) index++
    else other++
  }
  starts.count = kept
}

/** Rarest first, so that most documents fail before a frequent term's positions are read. */
function slotsOf({ terms, offsets }: Phrase, partition: Partition): Slot[] {
  const slots: Slot[] = []
  for (let index = 0; index < terms.length; index++) {
    insertInOrder(slots, { list: partition.positions(terms[index]), offset: offsets[index] }, isRarer)
  }
  return slots
}

const isRarer = (a: Slot, b: Slot): boolean => a.list.count < b.list.count

function signaturesAgree(slots: readonly Slot[], segment: number, doc: number): boolean {
  let possibleStarts = -1
  for (let index = 0; index < slots.length && possibleStarts !== 0; index++) {
    const { list, offset } = slots[index]
    const signature = list.signature(segment, doc)
    possibleStarts &= (signature >>> offset) | (signature << -offset)
  }
  return possibleStarts !== 0
}

function phraseMatcher(phrase: Phrase, partition: Partition): Matcher {
  let slots: Slot[] | undefined
  return (partitionDoc) => {
    slots ??= slotsOf(phrase, partition)
    const segment = lastAtMost(partition.bases, partitionDoc)
    const doc = partitionDoc - partition.bases[segment]
    if (!signaturesAgree(slots, segment, doc)) return false
    slots[0].list.read(starts, segment, doc)
    for (let index = 1; index < slots.length && starts.count > 0; index++) {
      slots[index].list.read(later, segment, doc)
      narrowStarts(slots[index].offset - slots[0].offset)
    }
    if (starts.count === 0) return false
    // The title comes first, and no phrase runs from one field into the next.
    return !phrase.inTitle || starts.positions[0] < partition.segments[segment].numbers('titleLength')[doc]
  }
}

function termMatcher(term: string, partition: Partition): Matcher {
  let list: PostingList | undefined
  return (doc) => {
    list ??= partition.list(term)
    return list.impact(doc) > 0
  }
}

export function matcherOf(condition: Condition, partition: Partition): Matcher {
  switch (condition.kind) {
    case 'phrase':
      return isPlainTerm(condition)
        ? termMatcher(condition.terms[0], partition)
        : phraseMatcher(condition, partition)
    case 'filter': {
      const passing = partition.passing(condition.filter)
      return (doc) => contains(passing, doc)
    }
    case 'not': {
      const matches = matcherOf(condition.of, partition)
      return (doc) => !matches(doc)
    }
    default: {
      const parts: Matcher[] = []
      for (const part of condition.of) if (isPlainTerm(part)) parts.push(matcherOf(part, partition))
      for (const part of condition.of) if (!isPlainTerm(part)) parts.push(matcherOf(part, partition))
      const decisive = condition.kind === 'any'
      return (doc) => {
        for (const matches of parts) if (matches(doc) === decisive) return decisive
        return !decisive
      }
    }
  }
}

/** Joins conditions and a caller's test, which numbers documents from `base`. Nothing if there is nothing to verify. */
export function verifierOf(
  conditions: readonly Condition[],
  partition: Partition,
  base: number,
  accept: Matcher | undefined,
): Matcher | undefined {
  const matches = conditions.length > 0 ? matcherOf(all(conditions), partition) : undefined
  return accept ? (doc) => (matches?.(doc) ?? true) && accept(base + doc) : matches
}
