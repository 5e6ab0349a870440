/** The index of the last of the ascending numbers that is at most `value`, or 0 if none is. */
export function lastAtMost(numbers: Int32Array, value: number): number {
  let low = 0
  let high = numbers.length - 1
  while (low < high) {
    const middle = (low + high + 1) >> 1
    if (numbers[middle] <= value) low = middle
    else high = middle - 1
  }
  return low
}

/** Where each of these sizes starts when they are laid end to end, and then their sum. */
export function startsOf(sizes: readonly number[]): Int32Array {
  const starts = new Int32Array(sizes.length + 1)
  sizes.forEach((size, index) => {
    starts[index + 1] = starts[index] + size
  })
  return starts
}

/** For a handful of items, where `Array.sort` would take a tenth of a short query's time. */
export function insertInOrder<Item>(
  items: Item[],
  item: Item,
  precedes: (a: Item, b: Item) => boolean,
): void {
  let at = items.push(item) - 1
  for (; at > 0 && precedes(item, items[at - 1]); at--) items[at] = items[at - 1]
  items[at] = item
}
