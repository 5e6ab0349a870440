/** About what an entry costs besides its arrays: the key, the objects and the array headers. */
const ENTRY_OVERHEAD_BYTES = 400

interface Entry<Value> {
  readonly value: Value
  readonly bytes: number
  wasUsed: boolean
}

/**
 * Decoded lists within a byte budget. Eviction gives a used entry a second chance, which comes close to
 * least-recently-used and makes a hit cost one look-up. An evicted list stays valid for whoever holds it.
 */
export class ListCache<Source, Value extends { readonly bytes: number }> {
  bytes = 0
  private readonly entries = new Map<string, Entry<Value>>()
  /** Kept between evictions: a new iterator would first step over every deleted entry. */
  private hand = this.entries.entries()

  constructor(
    private readonly budget: number,
    private readonly load: (source: Source) => Value,
  ) {}

  /** The value of `source`, which `key` names. */
  get(key: string, source: Source): Value {
    const entry = this.entries.get(key)
    if (entry) {
      entry.wasUsed = true
      return entry.value
    }
    const value = this.load(source)
    const bytes = value.bytes + ENTRY_OVERHEAD_BYTES
    if (bytes > this.budget) return value
    while (this.bytes + bytes > this.budget) this.evictOrSpare()
    this.entries.set(key, { value, bytes, wasUsed: false })
    this.bytes += bytes
    return value
  }

  clear(): void {
    this.entries.clear()
    this.bytes = 0
  }

  private evictOrSpare(): void {
    const next = this.hand.next()
    if (next.done) {
      this.hand = this.entries.entries()
      return
    }
    const [key, entry] = next.value
    this.entries.delete(key)
    if (entry.wasUsed) this.entries.set(key, entry)
    else this.bytes -= entry.bytes
    entry.wasUsed = false
  }
}
