/** Finds a segment's documents by their ids. An open-addressed table, as a `Map` of a million ids takes 50 MB. */
export class IdIndex {
  /** A document plus one; 0 marks a free slot. */
  private readonly slots: Int32Array
  private readonly shift: number

  constructor(private readonly ids: Float64Array) {
    this.shift = Math.clz32(ids.length + 1) - 1
    this.slots = new Int32Array(2 ** (32 - this.shift))
    for (let doc = 0; doc < ids.length; doc++) {
      let slot = this.firstSlot(ids[doc])
      while (this.slots[slot] !== 0) slot = this.nextSlot(slot)
      this.slots[slot] = doc + 1
    }
  }

  forEachDoc(id: number, found: (doc: number) => void): void {
    for (let slot = this.firstSlot(id); this.slots[slot] !== 0; slot = this.nextSlot(slot)) {
      if (this.ids[this.slots[slot] - 1] === id) found(this.slots[slot] - 1)
    }
  }

  private firstSlot(id: number): number {
    return Math.imul(id ^ (id / 2 ** 32), 0x9e3779b1) >>> this.shift
  }

  private nextSlot(slot: number): number {
    return (slot + 1) & (this.slots.length - 1)
  }
}
