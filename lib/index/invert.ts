import { BitWriter, withRoom } from './bits.ts'
import { TEXT, withOneMore } from './fields.ts'
import { MOST_BYTES_A_POSITION, writePositions } from './positions.ts'
import type { Postings } from './postings.ts'
import { sortKeys } from './sort-keys.ts'
import { MAX_KEY_BYTES, writeKey } from './term-keys.ts'
import type { TermTable } from './term-table.ts'
import type { TermWriter } from './term-writer.ts'
import { fieldOf, pageOf, slotOf, type TokenLog } from './token-log.ts'

// Bound here, as the compiler loads an imported constant at each use.
const TEXT_FIELD = TEXT

/** One term's positions, and the span of each of its documents. */
let positionRoom = new Int32Array(1 << 10)
let spanRoom = new Int32Array(1 << 10)

function keysOf({ size, codes, starts }: TermTable): { keys: Buffer; keyStarts: Int32Array } {
  const keys = new BitWriter(MAX_KEY_BYTES)
  const keyStarts = new Int32Array(size + 1)
  for (let id = 0; id < size; id++) {
    keys.reserve(MAX_KEY_BYTES)
    keys.length = writeKey(codes, starts[id], starts[id + 1], keys.bytes, keys.length)
    keyStarts[id + 1] = keys.length
  }
  return { keys: keys.bytes, keyStarts }
}

/**
 * Fills `postings`, `spanRoom` and `positionRoom` from one term's occurrences. Whether an occurrence starts a posting
 * is too random to predict, so it is computed and not branched on; the cache misses in `pageDocs` then overlap.
 */
function gather(
  postings: Postings,
  occurrences: Int32Array,
  from: number,
  to: number,
  { pageDocs, extents }: TokenLog,
): void {
  const { docs, frequencies, fields } = postings
  const [positions, spans] = [positionRoom, spanRoom]
  let last = -1
  for (let at = from, lastDoc = -1, frequency = 0, inFields = 0; at < to; at++) {
    const occurrence = occurrences[at]
    const doc = pageDocs[pageOf(slotOf(occurrence))]
    const ifNew = (lastDoc - doc) >> 31
    lastDoc = doc
    last -= ifNew
    frequency = (frequency & ~ifNew) + 1
    inFields &= ~ifNew
    if (fieldOf(occurrence) !== TEXT_FIELD) inFields = withOneMore(inFields, fieldOf(occurrence))
    docs[last] = doc
    frequencies[last] = frequency
    fields[last] = inFields
    spans[last] = extents[2 * doc + 1]
    positions[at - from] = slotOf(occurrence) - extents[2 * doc]
  }
  postings.count = last + 1
}

function writeAllPositions(out: BitWriter, { count, frequencies }: Postings): void {
  const [positions, spans] = [positionRoom, spanRoom]
  for (let index = 0, at = 0; index < count; at += frequencies[index++]) {
    writePositions(out, positions, at, frequencies[index], spans[index])
  }
}

/** Turns a run's tokens into posting lists, and writes them in dictionary order. */
export function invert(log: TokenLog, writer: TermWriter): void {
  const { keys, keyStarts } = keysOf(log.terms)
  const order = sortKeys(keys, keyStarts, log.terms.size)
  const { occurrences, ends } = log.groupByTerm(order)
  for (let rank = 0, from = 0; rank < order.length; rank++) {
    const id = order[rank]
    const size = ends[id] - from
    const mostDocs = Math.min(size, log.docCount)
    positionRoom = withRoom(positionRoom, size)
    spanRoom = withRoom(spanRoom, mostDocs)
    writer.postings.reserve(mostDocs)
    writer.out.reserve(MOST_BYTES_A_POSITION * size)
    gather(writer.postings, occurrences, from, ends[id], log)
    writeAllPositions(writer.out, writer.postings)
    writer.finishTerm(keys, keyStarts[id], keyStarts[id + 1])
    from = ends[id]
  }
}
