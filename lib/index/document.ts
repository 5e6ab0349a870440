/** A page as the index takes it. Only `url`, `title` and `text` are required. */
export interface IndexDocument {
  url: string
  title: string
  text: string
  /** The caller's key for this page, by which it is deleted. Defaults to its place in the segment. */
  id?: number
  /** Searched with a high weight, and stored. */
  keywords?: string[]
  /** The text of links that point here. Searched with a high weight, not stored. */
  anchors?: string
  /** Words outside the main text. Searched with a low weight, and stored. */
  aside?: string
  /** Readers' comments. Searched with a low weight, and stored. */
  comments?: string
  /** Milliseconds since 1970, kept to the second. */
  date?: number
  /** The file type that `filetype:` matches, such as `pdf`. Defaults to `html`. */
  type?: string
  /** The language that `lang:` matches, such as `zh`. */
  lang?: string
  category?: string
  /** Importance by links, from 0 to 1. */
  linkScore?: number
  /** Stored and handed back, never searched. Any JSON. */
  meta?: Record<string, unknown>
}

/** What a segment hands back: the fields that were given, less `anchors`, `id` and `linkScore`. */
export type StoredDocument = Omit<IndexDocument, 'anchors' | 'id' | 'linkScore'>

/** A segment file and the ids of its documents that no longer count. */
export interface SegmentSource {
  path: string
  deleted?: readonly number[]
}
