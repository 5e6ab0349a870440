import type { StoredDocument } from '../index/document.ts'

export const MODELS = ['bm25', 'tfidf', 'inference', 'boolean'] as const
export type Model = (typeof MODELS)[number]

export const SORTS = ['relevance', 'date'] as const
export type Sort = (typeof SORTS)[number]

/** The most hits in one answer. */
export const MAX_LIMIT = 100
/** The most that `offset + limit` may be. */
export const MAX_DEPTH = 1000

export interface SearchRequest {
  /** In the query language, filters included. May be empty beside `similar`. */
  query: string
  offset?: number
  limit?: number
  model?: Model
  sort?: Sort
  /** Give the parts of each score. */
  explain?: boolean
  /** Whether near-duplicates fold into one hit and a site's further hits make room for other sites. */
  fold?: boolean
  /** Whether a query that finds nothing may be corrected. */
  correct?: boolean
  /** The address of an indexed page: list the pages that are like it. */
  similar?: string
}

/** UTF-16 offsets, `[start, end)`. */
export type Highlight = [start: number, end: number]

/** What a term is to the query. */
export type Role =
  'words' | 'characters' | 'pairs' | 'adjacent words' | 'stop words' | 'word forms' | 'synonyms' | 'parts'

/** The kinds of evidence, which docs/ranking.md explains. */
export type PartName =
  | Role
  | 'title'
  | 'title share'
  | 'opening'
  | 'passage'
  | 'proximity'
  | 'links'
  | 'feedback'
  | 'expression'
  | 'typed words'
  | 'exact title'
  | 'word boundaries'
  | 'first pass'
  | 'cosine'
  | 'belief'

/** One addend of a score. */
export interface ScorePart {
  name: PartName
  value: number
  /** The word or words that it is about. */
  detail?: string
}

export interface Hit {
  url: string
  title: string
  /** A stretch of the page's text, unchanged. */
  snippet: string
  /** Whether the snippet starts, and whether it ends, in the middle of a sentence. */
  cut: { start: boolean; end: boolean }
  score: number
  match: 'full' | 'partial'
  /** In order and never overlapping. */
  highlights: { title: Highlight[]; snippet: Highlight[] }
  /** The words of the query that a partial match lacks. */
  missing: string[]
  /** The addresses of near-duplicates that were folded into this hit. */
  duplicates: string[]
  /** Whether further hits from this site were moved down to make room for other sites. */
  moreFromSite: boolean
  /** Whether the stored copy may be shown: false when the page says `noarchive` or `nosnippet`. */
  snapshot: boolean
  /** The file type, such as `html` or `pdf`. */
  type: string
  /** The date that the page states, and when it was fetched. ISO 8601. */
  date?: string
  crawledAt?: string
  lang?: string
  category?: string
  /** The parts of `score`, which add up to it. */
  explanation?: ScorePart[]
}

export interface SearchAnswer {
  query: string
  tookMs: number
  total: { value: number; exact: boolean }
  hits: Hit[]
  /** The query that was searched instead, when the typed one found nothing. */
  correction: string | null
  /** Queries to try next. */
  related: string[]
}

/** A stored page with the words of a query marked. */
export interface HighlightedPage {
  page: StoredDocument
  highlights: { title: Highlight[]; text: Highlight[] }
}

/** A typed query that may be shown to other visitors. */
export interface PopularQuery {
  query: string
  /** How many visitors searched it. */
  count: number
}

/** What the result page, the API, the command line and the evaluation all search with. */
export interface SearchService {
  search(request: SearchRequest): Promise<SearchAnswer>
  /** Completions of what has been typed so far, by characters, pinyin or initials. */
  suggest(typed: string, limit?: number): Promise<string[]>
  /** The stored copy of a page, or undefined when it is not indexed or says `noarchive` or `nosnippet`. */
  snapshot(url: string, query: string): HighlightedPage | undefined
  /** Replaces the popular queries that are suggested, and the terms that no suggestion may contain. */
  setPopular(queries: readonly PopularQuery[], blocked: readonly string[]): void
}
