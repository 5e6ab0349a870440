const EMPTY = -1

/**
 * A map from 53-bit hashes to numbers. It is asked once for every link, where a `Map` of such keys takes four
 * cache misses to its one.
 */
export class IdTable {
  /** A key and its value in each slot. At most half are taken. */
  private slots = new Float64Array(2 * 1024).fill(EMPTY)
  private size = 0

  get(id: number): number | undefined {
    const at = this.placeOf(id)
    return this.slots[at] === EMPTY ? undefined : this.slots[at + 1] | 0
  }

  set(id: number, value: number): void {
    if (this.size * 4 >= this.slots.length) this.grow()
    const at = this.placeOf(id)
    if (this.slots[at] === EMPTY) this.size++
    this.slots[at] = id
    this.slots[at + 1] = value
  }

  private placeOf(id: number): number {
    const { slots } = this
    const mask = slots.length - 2
    let at = (id << 1) & mask
    while (slots[at] !== EMPTY && slots[at] !== id) at = (at + 2) & mask
    return at
  }

  private grow(): void {
    const old = this.slots
    this.slots = new Float64Array(2 * old.length).fill(EMPTY)
    this.size = 0
    for (let at = 0; at < old.length; at += 2) if (old[at] !== EMPTY) this.set(old[at], old[at + 1])
  }
}
