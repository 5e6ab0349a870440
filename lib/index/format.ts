/** The constants of the segment format, which docs/format.md describes field by field. */

export const MAGIC = 0x4745534c // "LSEG", read little-endian
export const FORMAT_VERSION = 1
/** Magic, version, and a checksum of the two. Every later version starts the same way. */
export const HEADER_BYTES = 12

/** Each page has a checksum, so a read verifies what it touches and opening verifies almost nothing. */
export const PAGE_BYTES = 4096

export const NUMBER_COLUMNS = {
  id: Float64Array,
  /** How many positions the document takes, over all its fields. */
  span: Int32Array,
  titleLength: Int32Array,
  textLength: Int32Array,
  /** Seconds since 1970, or NaN. */
  date: Float64Array,
  linkScore: Float32Array,
  /** These three are defined in hashes.ts. */
  urlHash: Int32Array,
  titleHash: Int32Array,
  fingerprint: Int32Array,
} as const
export type NumberColumn = keyof typeof NUMBER_COLUMNS
export const NUMBER_COLUMN_NAMES = Object.keys(NUMBER_COLUMNS) as NumberColumn[]

/** Columns of few distinct strings, kept as a code for each document and a list of the strings. */
export const LABEL_COLUMNS = ['host', 'type', 'lang', 'category'] as const
export type LabelColumn = (typeof LABEL_COLUMNS)[number]

/** In file order. Each ends where the next begins. */
export const SECTIONS = [
  'store',
  'storeOffsets',
  'storeFirstDocs',
  'terms',
  'blockOffsets',
  'blockKeyStarts',
  'blockKeys',
  ...NUMBER_COLUMN_NAMES,
  ...LABEL_COLUMNS.flatMap((column) => [column, `${column}Labels`] as const),
  'addresses',
] as const
export type Section = (typeof SECTIONS)[number]

/** The end of each section, then a checksum of the page checksums and those ends. */
export const FOOTER_BYTES = 8 * SECTIONS.length + 4

/** A decoded posting packs its document into 23 bits. */
export const MAX_SEGMENT_DOCUMENTS = 8_000_000
/** Characters over all of a document's fields. Keeps a position within 24 bits. */
export const MAX_DOCUMENT_LENGTH = 10_000_000
