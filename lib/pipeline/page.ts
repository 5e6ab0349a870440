import type { IndexDocument } from '../index/document.ts'

/** The longest key that fits an entry of a Postgres B-tree (2,704 bytes), rounded down. */
export const MAX_URL_BYTES = 2600

/**
 * The characters of each field that are indexed. Together they stay below the engine's limit for a
 * document, so that no stored page can stop the indexer.
 */
export const MAX_LENGTHS = {
  title: 100_000,
  text: 8_000_000,
  description: 10_000,
  aside: 500_000,
  comments: 1_000_000,
  anchors: 100_000,
}

/** What a page is taken to weigh in a batch, besides its text. */
export const PAGE_OVERHEAD_BYTES = 256

export type PageOrigin = 'crawl' | 'import'

/** A page to store. Where `anchors`, `linkScore` or `category` is left out, the stored one is kept. */
export interface PageInput extends Omit<IndexDocument, 'id' | 'meta'> {
  origin: PageOrigin
  description?: string
  /** Milliseconds since 1970. Defaults to now. */
  crawledAt?: number
  noarchive?: boolean
  nosnippet?: boolean
}

/** What the pipeline puts in the `meta` of an indexed document. */
export type PageMeta = {
  /** When this version of the page was fetched or imported, in milliseconds since 1970. */
  crawledAt: number
  description?: string
  noarchive?: true
  nosnippet?: true
  imported?: true
}

/** What other pages say of a page. A field that is left out is kept, and `null` clears it. */
export interface PageSignals {
  id: number
  anchors?: string | null
  linkScore?: number | null
  category?: string | null
}
