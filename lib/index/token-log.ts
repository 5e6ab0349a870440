import { NEXT_CHARACTER, Tokenizer } from '../text/tokenize.ts'
import { withRoom } from './bits.ts'
import { TermTable } from './term-table.ts'

const FIELD_BITS = 3
const FIELD_MASK = (1 << FIELD_BITS) - 1
const STEP_BITS = 2
/** The step of a document's first token. Steps 0 to 2 are distances from the token before. */
const NEW_DOCUMENT = 3
const ID_SHIFT = FIELD_BITS + STEP_BITS
/** A document starts at a multiple of 2^5 slots, so that a small table gives any slot's document. */
const PAGE_SHIFT = 5
const PAGE_MASK = (1 << PAGE_SHIFT) - 1

/** A slot is a position counted through all of a run's documents. An occurrence is a slot and a field. */
export const slotOf = (occurrence: number): number => occurrence >> FIELD_BITS
export const fieldOf = (occurrence: number): number => occurrence & FIELD_MASK
export const pageOf = (slot: number): number => slot >> PAGE_SHIFT

/** The tokens of a run's documents in the order in which they came, 4 bytes each. Nothing is allocated for one. */
export class TokenLog {
  count = 0
  readonly terms = new TermTable()
  /** Holds the field that was added last. */
  readonly tokenizer = new Tokenizer()
  /** The document of each page of slots. */
  pageDocs = new Int32Array(1 << 10)
  /** For each document, the slot at which it starts and then its span. */
  extents = new Int32Array(1 << 10)
  /** For each token: its term's id, its field, and its step. */
  private tokens = new Int32Array(1 << 12)
  private occurrences = new Int32Array(0)
  private pageCount = 0
  docCount = 0
  private span = 0
  /** Kept only so that the compiler keeps the reads of `touchPairs`. */
  touched = 0

  /** Empties it, keeping its arrays for the next run. */
  clear(): void {
    this.terms.clear()
    this.count = 0
    this.pageCount = 0
    this.docCount = 0
  }

  /** Returns how many positions the text takes. One is left free between fields, so no phrase spans two. */
  addField(field: number, text: string): number {
    const { tokenizer } = this
    tokenizer.scan(text)
    if (tokenizer.count === 0) return 0
    this.tokens = withRoom(this.tokens, this.count + 2 * tokenizer.count)
    this.touchPairs()
    this.addTokens(field << STEP_BITS, this.span === 0 ? NEW_DOCUMENT : 2)
    this.span += tokenizer.length + (this.span === 0 ? 0 : 1)
    return tokenizer.length
  }

  /** Returns the document's span. */
  finishDocument(): number {
    const { span } = this
    const start = this.pageCount << PAGE_SHIFT
    const end = pageOf(start + span + PAGE_MASK)
    this.pageDocs = withRoom(this.pageDocs, end)
    while (this.pageCount < end) this.pageDocs[this.pageCount++] = this.docCount
    this.extents = withRoom(this.extents, 2 * this.docCount + 2)
    this.extents[2 * this.docCount] = start
    this.extents[2 * this.docCount + 1] = span
    this.docCount++
    this.span = 0
    return span
  }

  /** A counting sort of the occurrences by term, the terms in this order. Those of term `id` end at `ends[id]`. */
  groupByTerm(order: Int32Array): { occurrences: Int32Array; ends: Int32Array } {
    const ends = new Int32Array(order.length)
    countTerms(this.tokens, this.count, ends)
    for (let rank = 0, start = 0; rank < order.length; rank++) {
      const count = ends[order[rank]]
      ends[order[rank]] = start
      start += count
    }
    if (this.occurrences.length < this.count) this.occurrences = new Int32Array(this.tokens.length)
    scatter(this.tokens, this.count, ends, this.occurrences)
    return { occurrences: this.occurrences, ends }
  }

  private touchPairs(): void {
    const { count, kinds, codes, firstCodes } = this.tokenizer
    let touched = 0
    for (let index = 0; index < count; index++) {
      if (kinds[index] === NEXT_CHARACTER) touched ^= this.terms.touchPair(codes, firstCodes[index] - 1)
    }
    this.touched = touched
  }

  private addTokens(tag: number, firstStep: number): void {
    const { tokens, terms } = this
    const { count, kinds, positions, codes, firstCodes, lastCodes } = this.tokenizer
    let at = this.count
    for (let index = 0, previous = -firstStep; index < count; previous = positions[index++]) {
      const first = firstCodes[index]
      const kind = kinds[index]
      if (kind === NEXT_CHARACTER) tokens[at++] = (terms.pair(codes, first - 1) << ID_SHIFT) | tag
      const id =
        kind <= NEXT_CHARACTER ? terms.character(codes, first) : terms.word(codes, first, lastCodes[index])
      tokens[at++] = (id << ID_SHIFT) | tag | (positions[index] - previous)
    }
    this.count = at
  }
}

function countTerms(tokens: Int32Array, count: number, counts: Int32Array): void {
  for (let index = 0; index < count; index++) counts[tokens[index] >> ID_SHIFT]++
}

function scatter(tokens: Int32Array, count: number, nexts: Int32Array, occurrences: Int32Array): void {
  for (let index = 0, slot = -1; index < count; index++) {
    const token = tokens[index]
    const step = token & NEW_DOCUMENT
    slot = step === NEW_DOCUMENT ? (slot | PAGE_MASK) + 1 : slot + step
    occurrences[nexts[token >> ID_SHIFT]++] = (slot << FIELD_BITS) | ((token >> STEP_BITS) & FIELD_MASK)
  }
}
