import { withRoom } from './bits.ts'

/** A slot holds two numbers that stand for a term, and the term's id plus one; 0 marks it free. */
const SLOT = 3
/** This many ASCII letters fit the two numbers whole. */
const MOST_PACKED = 8
const PACKED_TAG = 1 << 31

/**
 * Gives each distinct term of a run an id, from 0, without making a string of it. Terms arrive as code points.
 * A pair or a short word is whole in its slot, so finding it touches one cache line; the slot of a longer word
 * holds its hash and its negated length.
 */
export class TermTable {
  size = 0
  /** Term `id` is `codes[starts[id]]` up to `codes[starts[id + 1]]`. */
  codes = new Int32Array(1 << 10)
  starts = new Int32Array(1 << 10)
  private slots = new Int32Array(SLOT << 10)
  private mask = (1 << 10) - 1
  /** The id, plus one, of each term of one character. Kept apart, these few stay in the processor's cache. */
  private characters = new Int32Array(0x80)
  /** Drawn anew for each table, so that no page can be written to collide. */
  private readonly seed = (Math.random() * 0x3fffffff) | 1

  character(codes: Int32Array, at: number): number {
    const code = codes[at]
    if (code >= this.characters.length) this.characters = withRoom(this.characters, code + 1)
    if (this.characters[code] === 0) this.characters[code] = this.append(codes, at, at + 1) + 1
    return this.characters[code] - 1
  }

  pair(codes: Int32Array, at: number): number {
    return this.find(codes[at], codes[at + 1], codes, at, at + 2)
  }

  /**
   * Reads the slot where `pair` will look. Doing so for a whole text first, with nothing waiting on the result,
   * lets the cache misses overlap.
   */
  touchPair(codes: Int32Array, at: number): number {
    return this.slots[SLOT * this.slotOf(codes[at], codes[at + 1])]
  }

  word(codes: Int32Array, from: number, to: number): number {
    if (to - from > MOST_PACKED) return this.hashed(codes, from, to)
    let low = 0
    let high = 0
    let allBits = 0
    for (let at = from; at < to; at++) {
      high = (high << 8) | (low >>> 24)
      low = (low << 8) | codes[at]
      allBits |= codes[at]
    }
    return allBits < 0x80 ? this.find(high | PACKED_TAG, low, codes, from, to) : this.hashed(codes, from, to)
  }

  clear(): void {
    this.size = 0
    this.slots.fill(0)
    this.characters.fill(0)
  }

  private hashed(codes: Int32Array, from: number, to: number): number {
    let hash = this.seed
    for (let at = from; at < to; at++) hash = Math.imul(hash ^ codes[at], 0x01000193)
    return this.find(hash, from - to, codes, from, to)
  }

  private slotOf(first: number, second: number): number {
    const mixed = Math.imul(first ^ this.seed, 0x9e3779b1)
    const product = Math.imul(mixed ^ (mixed >>> 15) ^ second, 0x85ebca6b)
    return (product ^ (product >>> 14)) & this.mask
  }

  private find(first: number, second: number, codes: Int32Array, from: number, to: number): number {
    const { slots, mask } = this
    for (let slot = this.slotOf(first, second); ; slot = (slot + 1) & mask) {
      const at = SLOT * slot
      const id = slots[at + 2] - 1
      if (id < 0) return this.add(at, first, second, codes, from, to)
      if (
        slots[at] === first &&
        slots[at + 1] === second &&
        (second >= 0 || this.spells(id, codes, from, to))
      )
        return id
    }
  }

  private spells(id: number, codes: Int32Array, from: number, to: number): boolean {
    for (let at = this.starts[id]; from < to; from++, at++) {
      if (this.codes[at] !== codes[from]) return false
    }
    return true
  }

  private add(
    at: number,
    first: number,
    second: number,
    codes: Int32Array,
    from: number,
    to: number,
  ): number {
    const id = this.append(codes, from, to)
    this.slots[at] = first
    this.slots[at + 1] = second
    this.slots[at + 2] = id + 1
    if (3 * this.size > 2 * this.mask) this.grow()
    return id
  }

  private append(codes: Int32Array, from: number, to: number): number {
    const id = this.size++
    let end = this.starts[id]
    this.codes = withRoom(this.codes, end + to - from)
    while (from < to) this.codes[end++] = codes[from++]
    this.starts = withRoom(this.starts, id + 2)
    this.starts[id + 1] = end
    return id
  }

  private grow(): void {
    const old = this.slots
    const slots = new Int32Array(2 * old.length)
    this.mask = 2 * this.mask + 1
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] === 0) continue
      let slot = this.slotOf(old[at], old[at + 1])
      while (slots[SLOT * slot + 2] !== 0) slot = (slot + 1) & this.mask
      for (let part = 0; part < SLOT; part++) slots[SLOT * slot + part] = old[at + part]
    }
    this.slots = slots
  }
}
