/** What a document's parser found, not yet tidied. */
export interface Content {
  type: string
  /** One paragraph a line. */
  text: string
  /** From the file's properties, where it is often stale or a placeholder. */
  title?: string
  /** ISO 8601. */
  created?: string
  /** Reviewers' comments. */
  comments?: string
  hrefs?: string[]
}
