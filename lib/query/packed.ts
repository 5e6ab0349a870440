/**
 * A decoded posting is one number: its document, then its impact in the low byte.
 * These are functions because the compiler inlines an imported function, but loads an imported constant at each use.
 */
export const pack = (doc: number, impact: number): number => (doc << 8) | impact
export const docIn = (posting: number): number => posting >> 8
export const impactIn = (posting: number): number => posting & 0xff

/** The first index in the range whose posting is at or after `doc`, or the range's end. It takes no branch on the postings. */
export function bisect(postings: Int32Array, from: number, to: number, doc: number): number {
  const target = pack(doc, 0)
  let size = to - from
  for (; size > 1; size -= size >> 1)
    from += ((postings[from + (size >> 1) - 1] - target) >> 31) & (size >> 1)
  return size === 1 && postings[from] < target ? from + 1 : from
}

/** As `bisect` up to the end, for a document that is likely near `from`. */
export function seek(postings: Int32Array, from: number, doc: number): number {
  let high = from
  for (let step = 4; high < postings.length && docIn(postings[high]) < doc; step *= 4) {
    from = high + 1
    high += step
  }
  return bisect(postings, from, Math.min(high, postings.length), doc)
}
