import type { TermCursor } from './term-cursor.ts'
import { compareKeys } from './term-keys.ts'

/** Walks several dictionaries as one. `start` moves a cursor to its first term, or says that it has none. */
export class TermUnion {
  /** The indexes of the cursors that stand on the current term, ascending; the first `size` count. */
  readonly current: Int32Array
  size = 0
  /** A binary heap of the other cursors, by key and then by index. */
  private readonly heap: number[] = []

  constructor(
    private readonly cursors: readonly TermCursor[],
    start: (cursor: TermCursor) => boolean,
  ) {
    this.current = new Int32Array(cursors.length)
    cursors.forEach((cursor, index) => {
      if (start(cursor)) this.push(index)
    })
  }

  next(): boolean {
    const { current, heap } = this
    for (let at = 0; at < this.size; at++) {
      if (this.cursors[current[at]].next()) this.push(current[at])
    }
    this.size = 0
    while (heap.length > 0 && (this.size === 0 || this.compare(heap[0], current[0]) === 0)) {
      current[this.size++] = this.pop()
    }
    return this.size > 0
  }

  private compare(a: number, b: number): number {
    const first = this.cursors[a]
    const second = this.cursors[b]
    return compareKeys(first.key, 0, first.keyLength, second.key, 0, second.keyLength)
  }

  private precedes(a: number, b: number): boolean {
    return (this.compare(a, b) || a - b) < 0
  }

  private push(index: number): void {
    const { heap } = this
    let at = heap.length
    for (; at > 0 && this.precedes(index, heap[(at - 1) >> 1]); at = (at - 1) >> 1)
      heap[at] = heap[(at - 1) >> 1]
    heap[at] = index
  }

  private pop(): number {
    const { heap } = this
    const first = heap[0]
    const last = heap.pop() as number
    if (heap.length === 0) return first
    let at = 0
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.precedes(heap[child + 1], heap[child])) child++
      if (this.precedes(last, heap[child])) break
      heap[at] = heap[child]
    }
    heap[at] = last
    return first
  }
}
