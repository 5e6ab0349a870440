import type { Directives } from './directives.ts'

/** What was fetched or read from disk. */
export interface Resource {
  bytes: Uint8Array
  /** The absolute address, after any redirect. */
  url: string
  /** The Content-Type header, if there was one. */
  contentType?: string
}

export interface Link {
  /** Absolute, http or https, without a fragment. */
  url: string
  text: string
  nofollow: boolean
  kind: 'anchor' | 'frame' | 'feed'
}

/**
 * What a resource says. Texts have one block a line. No string here keeps the source alive, and none holds
 * U+0000 or half a surrogate pair.
 */
export interface Page extends Directives {
  /** What `filetype:` matches: `html`, `pdf`, `docx`… */
  type: string
  title: string
  text: string
  /** Every visible word that is in neither `text` nor `comments`. */
  aside: string
  comments: string
  description: string
  lang?: string
  /** When it was published, in milliseconds since 1970. */
  date?: number
  /** One for each URL. They are listed even when the page says `nofollow`. */
  links: Link[]
  canonical?: string
  /** Where a meta refresh sends the reader at once. */
  refresh?: string
  /** True when there is next to nothing to read until scripts have run. */
  needsScript: boolean
}
