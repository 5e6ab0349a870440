import { NEXT_CHARACTER, Tokenizer } from '../text/tokenize.ts'
import { BitWriter, withRoom } from './bits.ts'
import { TEXT, withOneMore } from './fields.ts'
import { writePositions } from './positions.ts'
import { sortKeys } from './sort-keys.ts'
import { keyOf, MAX_KEY_BYTES } from './term-keys.ts'
import { TermTable } from './term-table.ts'
import type { TermWriter } from './term-writer.ts'

const FIELD_BITS = 3
const FIELD_MASK = (1 << FIELD_BITS) - 1
const STEP_BITS = 2
const STEP_MASK = (1 << STEP_BITS) - 1
const ID_SHIFT = FIELD_BITS + STEP_BITS
/** The document of every 2^5th slot is looked up; the others are found from there. */
const SLOT_SHIFT = 5

/**
 * Turns a run of documents into posting lists. Adding a document only appends its term ids to one array;
 * `write` groups them by term with a counting sort. That takes 8 bytes a token and allocates nothing for a term.
 * A slot is a position counted through all the run's documents.
 */
export class Inverter {
  tokenCount = 0
  readonly terms = new TermTable()
  /** Holds the field that was added last. */
  readonly tokenizer = new Tokenizer()
  /** For each token: its term's id, its field, and how many slots it lies after the token before. */
  private tokens = new Int32Array(1 << 12)
  private lastSlot = -1
  /** The first slot of each document, the unfinished one included. */
  private docStarts = new Int32Array(1 << 10)
  private docCount = 0
  private positions = new Int32Array(1 << 10)

  /** Returns how many positions the text takes. One is left free between fields, so no phrase spans two. */
  addField(field: number, text: string): number {
    const { tokenizer, terms } = this
    tokenizer.scan(text)
    const { count, kinds, positions, codes, firstCodes, lastCodes } = tokenizer
    if (count === 0) return 0
    this.tokens = withRoom(this.tokens, this.tokenCount + 2 * count)
    const { tokens } = this
    const tag = field << STEP_BITS
    const gap = this.lastSlot < this.docStarts[this.docCount] ? 0 : 1
    let tokenCount = this.tokenCount
    let previous = -1 - gap
    for (let index = 0; index < count; index++) {
      const first = firstCodes[index]
      if (kinds[index] === NEXT_CHARACTER)
        tokens[tokenCount++] = (terms.idOf(codes, first - 1, first + 1) << ID_SHIFT) | tag
      const step = positions[index] - previous
      tokens[tokenCount++] = (terms.idOf(codes, first, lastCodes[index]) << ID_SHIFT) | tag | step
      previous = positions[index]
    }
    this.tokenCount = tokenCount
    this.lastSlot += gap + tokenizer.length
    return tokenizer.length
  }

  /** Returns the document's span. */
  finishDocument(): number {
    this.docStarts = withRoom(this.docStarts, this.docCount + 2)
    this.docStarts[++this.docCount] = this.lastSlot + 1
    return this.lastSlot + 1 - this.docStarts[this.docCount - 1]
  }

  write(writer: TermWriter): void {
    const { keys, keyStarts } = this.keys()
    const order = sortKeys(keys, keyStarts, this.terms.size)
    const { occurrences, ends } = this.groupByTerm(order)
    const docOfSlot = this.docOfSlot()
    let from = 0
    for (const id of order) {
      this.writeTerm(writer, occurrences, from, ends[id], docOfSlot)
      writer.finishTerm(keys, keyStarts[id], keyStarts[id + 1])
      from = ends[id]
    }
  }

  private keys(): { keys: Buffer; keyStarts: Int32Array } {
    const keys = new BitWriter(MAX_KEY_BYTES)
    const keyStarts = new Int32Array(this.terms.size + 1)
    for (let id = 0; id < this.terms.size; id++) {
      keys.reserve(MAX_KEY_BYTES)
      keys.length += keys.bytes.write(keyOf(this.terms.text(id)), keys.length)
      keyStarts[id + 1] = keys.length
    }
    return { keys: keys.bytes, keyStarts }
  }

  /** An occurrence is a slot and a field. Those of term `id` end at `ends[id]`. */
  private groupByTerm(order: Int32Array): { occurrences: Int32Array; ends: Int32Array } {
    const { tokens, tokenCount } = this
    const ends = new Int32Array(order.length)
    for (let index = 0; index < tokenCount; index++) ends[tokens[index] >> ID_SHIFT]++
    let start = 0
    for (const id of order) {
      const count = ends[id]
      ends[id] = start
      start += count
    }
    const occurrences = new Int32Array(tokenCount)
    for (let index = 0, slot = -1; index < tokenCount; index++) {
      const token = tokens[index]
      slot += token & STEP_MASK
      occurrences[ends[token >> ID_SHIFT]++] = (slot << FIELD_BITS) | ((token >> STEP_BITS) & FIELD_MASK)
    }
    return { occurrences, ends }
  }

  private docOfSlot(): Int32Array {
    const docs = new Int32Array((this.lastSlot >> SLOT_SHIFT) + 1)
    for (let index = 0, doc = 0; index < docs.length; index++) {
      while (this.docStarts[doc + 1] <= index << SLOT_SHIFT) doc++
      docs[index] = doc
    }
    return docs
  }

  private writeTerm(
    writer: TermWriter,
    occurrences: Int32Array,
    from: number,
    to: number,
    docOfSlot: Int32Array,
  ): void {
    this.positions = withRoom(this.positions, to - from)
    const { docStarts, positions } = this
    while (from < to) {
      const firstSlot = occurrences[from] >> FIELD_BITS
      let doc = docOfSlot[firstSlot >> SLOT_SHIFT]
      while (docStarts[doc + 1] <= firstSlot) doc++
      const start = docStarts[doc]
      const end = docStarts[doc + 1]
      let frequency = 0
      let fields = 0
      for (; from < to && occurrences[from] >> FIELD_BITS < end; from++) {
        positions[frequency++] = (occurrences[from] >> FIELD_BITS) - start
        const field = occurrences[from] & FIELD_MASK
        if (field !== TEXT) fields = withOneMore(fields, field)
      }
      writePositions(writer.out, positions, frequency, end - start)
      writer.postings.add(doc, frequency, fields)
    }
  }
}
