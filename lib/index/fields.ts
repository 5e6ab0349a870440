/** The fields of a document, in the order in which they take positions. Comments count as `ASIDE`. */
export const TITLE = 0
export const TEXT = 1
export const KEYWORDS = 2
export const ANCHORS = 3
export const URL_WORDS = 4
export const ASIDE = 5

/**
 * A posting's `fields` number counts its occurrences outside the text, in a few bits for each field.
 * Occurrences beyond what those bits hold count as text.
 */
const SHIFTS = Uint8Array.of(0, 0, 2, 4, 3, 7)
const MOST = Uint8Array.of(3, 0, 1, 7, 1, 255)

export const countIn = (fields: number, field: number): number => (fields >> SHIFTS[field]) & MOST[field]

export const withOneMore = (fields: number, field: number): number =>
  countIn(fields, field) < MOST[field] ? fields + (1 << SHIFTS[field]) : fields
