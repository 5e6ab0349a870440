import type { Page } from '../extract/page.ts'
import type { Entry } from './entry.ts'
import type { Reason } from './reasons.ts'
import type { Target } from './targets.ts'

/** What a fetch needs to know of a URL. */
export type Task = Pick<Entry, 'id' | 'url' | 'seedId' | 'kind' | 'hops' | 'dueAt' | 'etag' | 'lastModified'>

export interface Validators {
  etag: string | null
  lastModified: string | null
}

export interface PageOutcome extends Validators {
  kind: 'page'
  page: Omit<Page, 'links'>
  /** Whether it belongs in the index, duplicates apart. Its links count either way. */
  indexable: boolean
  reason: Reason
  detail?: string
  digest: number
  gist: number
  canonical?: Target
  /** Distinct, and without those that it asks us not to follow. `anchors` has their texts. */
  links: Target[]
  anchors: string[]
  feeds: Target[]
  /** Those of its links that many pages have now made. */
  popular: Target[]
}

export interface ListingOutcome extends Validators {
  kind: 'listing'
  digest: number
  entries: { target: Target; kind: Entry['kind']; lastmod?: number }[]
}

export type Outcome =
  | PageOutcome
  | ListingOutcome
  | { kind: 'unchanged' }
  | { kind: 'redirect'; target: Target; permanent: boolean }
  | { kind: 'no-page'; reason: Reason; detail?: string }

export interface Visit {
  task: Task
  at: number
  ms: number
  status: number | null
  outcome: Outcome
  /** The site's sitemaps, which come with the first visit of a turn. */
  sitemaps: Target[]
}

const OUTAGES: readonly Reason[] = ['server-error', 'rate-limited', 'timeout', 'dns', 'connection', 'tls']
const TEMPORARY: readonly Reason[] = [...OUTAGES, 'robots-unavailable', 'unread']

/** Whether a failure says nothing about the page, which therefore keeps its place in the index. */
export function isTemporary(reason: Reason): boolean {
  return TEMPORARY.includes(reason)
}

/** Whether a visit suggests that the whole host is down or overloaded. A 500 is one page's fault. */
export function showsHostDown({ outcome, status }: Visit): boolean {
  return outcome.kind === 'no-page' && OUTAGES.includes(outcome.reason) && status !== 500
}

export function reasonForStatus(status: number): Reason {
  if (status === 404 || status === 410) return 'not-found'
  if (status === 401 || status === 403 || status === 451) return 'forbidden'
  if (status === 408) return 'timeout'
  if (status === 429) return 'rate-limited'
  // 407 comes from our own proxy, and so is no more the page's fault than a 502.
  return status >= 500 || status === 407 ? 'server-error' : 'client-error'
}
