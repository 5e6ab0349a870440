import { compareKeys } from './term-keys.ts'

/** Below this, counting 257 buckets costs more than comparing. */
const FEWEST_FOR_RADIX = 48

/**
 * The ids of distinct keys in dictionary order. Key `id` is `bytes` from `starts[id]` up to `starts[id + 1]`.
 * A radix sort, as comparing a million Chinese pairs through `Array.sort` would double the cost of a flush.
 */
export function sortKeys(bytes: Uint8Array, starts: Int32Array, count: number): Int32Array {
  const ids = new Int32Array(count).map((_, id) => id)
  const moved = new Int32Array(count)
  const buckets = new Uint16Array(count)
  const ends = new Int32Array(257)
  const ranges = [0, count, 0]

  function insertionSort(from: number, to: number, depth: number): void {
    for (let next = from + 1; next < to; next++) {
      const id = ids[next]
      let at = next
      for (; at > from; at--) {
        const other = ids[at - 1]
        if (
          compareKeys(
            bytes,
            starts[other] + depth,
            starts[other + 1],
            bytes,
            starts[id] + depth,
            starts[id + 1],
          ) < 0
        )
          break
        ids[at] = other
      }
      ids[at] = id
    }
  }

  function distribute(from: number, to: number, depth: number): void {
    ends.fill(0)
    for (let at = from; at < to; at++) {
      const byteAt = starts[ids[at]] + depth
      buckets[at] = byteAt < starts[ids[at] + 1] ? bytes[byteAt] + 1 : 0
      ends[buckets[at]]++
    }
    for (let bucket = 0, end = from; bucket < ends.length; bucket++) {
      if (bucket > 0 && ends[bucket] > 1) ranges.push(end, end + ends[bucket], depth + 1)
      end += ends[bucket]
      ends[bucket] = end
    }
    for (let at = from; at < to; at++) moved[--ends[buckets[at]]] = ids[at]
    ids.set(moved.subarray(from, to), from)
  }

  while (ranges.length > 0) {
    const [from, to, depth] = ranges.splice(-3)
    if (to - from < FEWEST_FOR_RADIX) insertionSort(from, to, depth)
    else distribute(from, to, depth)
  }
  return ids
}
