import { BitWriter, withRoom } from './bits.ts'
import { TEXT, withOneMore } from './fields.ts'
import { writePositions } from './positions.ts'
import { sortKeys } from './sort-keys.ts'
import { MAX_KEY_BYTES, writeKey } from './term-keys.ts'
import type { TermTable } from './term-table.ts'
import type { TermWriter } from './term-writer.ts'
import { fieldOf, PAGE_ROW, pageOf, slotOf, type TokenLog } from './token-log.ts'

let positionRoom = new Int32Array(1 << 10)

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

function writeTerm(
  { out, postings }: TermWriter,
  occurrences: Int32Array,
  from: number,
  to: number,
  pages: Int32Array,
): void {
  if (to - from > positionRoom.length) positionRoom = withRoom(positionRoom, to - from)
  const positions = positionRoom
  while (from < to) {
    const row = PAGE_ROW * pageOf(slotOf(occurrences[from]))
    const start = pages[row + 1]
    const end = pages[row + 2]
    let frequency = 0
    let fields = 0
    do {
      const occurrence = occurrences[from++]
      positions[frequency++] = slotOf(occurrence) - start
      if (fieldOf(occurrence) !== TEXT) fields = withOneMore(fields, fieldOf(occurrence))
    } while (from < to && slotOf(occurrences[from]) < end)
    writePositions(out, positions, frequency, end - start)
    postings.add(pages[row], frequency, fields)
  }
}

/** Turns a run's tokens into posting lists, and writes them in dictionary order. */
export function invert(log: TokenLog, writer: TermWriter): void {
  const { keys, keyStarts } = keysOf(log.terms)
  const order = sortKeys(keys, keyStarts, log.terms.size)
  const { occurrences, ends } = log.groupByTerm(order)
  for (let rank = 0, from = 0; rank < order.length; rank++) {
    const id = order[rank]
    writeTerm(writer, occurrences, from, ends[id], log.pages)
    writer.finishTerm(keys, keyStarts[id], keyStarts[id + 1])
    from = ends[id]
  }
}
