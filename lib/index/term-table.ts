import { withRoom } from './bits.ts'

/** A slot holds two numbers that stand for a term, and the term's id plus one; 0 marks it free. */
const SLOT = 3

function mix(a: number, b: number): number {
  const product = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b)
  return product ^ (product >>> 15)
}

/**
 * Gives each distinct term of a run an id, from 0, without making a string of it.
 * Terms arrive as code points. One or two of them fit a slot, which spares Chinese a second cache miss;
 * a longer term's slot holds its hash and its negated length.
 */
export class TermTable {
  size = 0
  private slots = new Int32Array(SLOT << 10)
  private mask = (1 << 10) - 1
  private codes = new Int32Array(1 << 10)
  private starts = new Int32Array(1 << 10)
  /** Drawn anew for each table, so that no page can be written to collide. */
  private readonly seed = (Math.random() * 0x3fffffff) | 0

  idOf(codes: Int32Array, from: number, to: number): number {
    const length = to - from
    let first = codes[from]
    let second = length === 2 ? codes[from + 1] : 0
    if (length > 2) {
      first = this.seed
      for (let at = from; at < to; at++) first = Math.imul(first ^ codes[at], 0x01000193)
      second = -length
    }
    const { slots, mask } = this
    for (let slot = mix(first, second) & mask; ; slot = (slot + 1) & mask) {
      const at = SLOT * slot
      const id = slots[at + 2] - 1
      if (id < 0) return this.add(at, first, second, codes, from, to)
      if (
        slots[at] === first &&
        slots[at + 1] === second &&
        (length <= 2 || this.spells(id, codes, from, to))
      )
        return id
    }
  }

  text(id: number): string {
    let text = ''
    for (let at = this.starts[id]; at < this.starts[id + 1]; at++)
      text += String.fromCodePoint(this.codes[at])
    return text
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
    const id = this.size++
    this.slots[at] = first
    this.slots[at + 1] = second
    this.slots[at + 2] = id + 1
    let end = this.starts[id]
    this.codes = withRoom(this.codes, end + to - from)
    while (from < to) this.codes[end++] = codes[from++]
    this.starts = withRoom(this.starts, id + 2)
    this.starts[id + 1] = end
    if (2 * this.size > this.mask) this.grow()
    return id
  }

  private grow(): void {
    const old = this.slots
    const slots = new Int32Array(2 * old.length)
    const mask = 2 * this.mask + 1
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] === 0) continue
      let slot = mix(old[at], old[at + 1]) & mask
      while (slots[SLOT * slot + 2] !== 0) slot = (slot + 1) & mask
      for (let part = 0; part < SLOT; part++) slots[SLOT * slot + part] = old[at + part]
    }
    this.slots = slots
    this.mask = mask
  }
}
