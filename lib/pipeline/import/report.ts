/** More than anyone reads, and a bound on the answer to a file of the wrong kind. */
export const MAX_LISTED_REJECTIONS = 10_000

export interface ImportReport {
  accepted: number
  /** The first MAX_LISTED_REJECTIONS of them. */
  rejected: { line: number; error: string }[]
  rejectedTotal: number
}

export interface FileReport {
  accepted: number
  /** `line` for JSON Lines, and `url` for a record of a WARC file or a file of a folder. */
  rejected: { file: string; line?: number; url?: string; error: string }[]
  rejectedTotal: number
}
