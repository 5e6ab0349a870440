import type { Entry, PastVisit } from './entry.ts'
import { judgeAnnouncement } from './lastmod.ts'
import { isTemporary, type ListingOutcome, type PageOutcome, type Visit } from './outcome.ts'
import type { Reason, State } from './reasons.ts'
import { DAY_MS, firstRecord, observe, recheckInterval, retryInterval, revisitInterval } from './revisit.ts'

const HISTORY_LENGTH = 10
const MAX_DETAIL_LENGTH = 500
/** Sitemaps and feeds announce what is new, so they are read at least this often. */
const MAX_LISTING_INTERVAL_MS = DAY_MS

const NO_CONTENT = { etag: null, lastModified: null, digest: null, gist: null, targetId: null }
const STATE_FOR: Partial<Record<Reason, State>> = {
  'not-found': 'gone',
  'soft-404': 'gone',
  robots: 'skipped',
  unsupported: 'skipped',
  'private-address': 'skipped',
}

/** A URL's row after a visit, before duplicates are taken into account. */
export function afterVisit(entry: Entry, visit: Visit): Entry {
  const next = {
    ...entry,
    fetchedAt: visit.at,
    status: visit.status,
    detail: null,
    announced: false,
    ...changesOf(entry, visit),
  }
  const past: PastVisit = [visit.at, visit.status, next.reason, visit.ms]
  next.history = [past, ...entry.history].slice(0, HISTORY_LENGTH)
  if (next.kind === 'sitemap') next.state = 'listing'
  // Made due again while it was being fetched: the answer may be older than that wish.
  if (entry.fetchedAt !== null && entry.dueAt !== visit.task.dueAt) next.dueAt = entry.dueAt
  return next
}

function changesOf(entry: Entry, { outcome, at }: Visit): Partial<Entry> {
  switch (outcome.kind) {
    case 'unchanged':
      return { ...schedule(entry, at, false), ...reasonBeforeFailures(entry) }
    case 'listing':
      return { ...withContent({ ...entry, kind: 'sitemap' }, outcome, at), kind: 'sitemap', reason: 'ok' }
    case 'page':
      return {
        ...withContent(entry, outcome, at),
        state: outcome.indexable ? 'indexed' : 'skipped',
        reason: outcome.reason,
        detail: outcome.detail ?? null,
        gist: outcome.gist,
        targetId: outcome.canonical?.id ?? null,
      }
    case 'redirect': {
      const detail = shorten(`It redirects to ${outcome.target.url}`)
      return { ...withoutPage(entry, 'redirect', at), state: 'redirect', detail, targetId: outcome.target.id }
    }
    case 'no-page': {
      const { reason } = outcome
      const detail = outcome.detail === undefined ? null : shorten(outcome.detail)
      if (!isTemporary(reason))
        return { ...withoutPage(entry, reason, at), state: STATE_FOR[reason] ?? 'failed', detail }
      const failures = (isTemporary(entry.reason) ? entry.failures : 0) + 1
      const retry = { reason, detail, failures, dueAt: at + retryInterval(failures) }
      if (entry.state !== 'indexed') return { ...retry, etag: null, lastModified: null, state: 'failed' }
      // `fetchedAt` stays the time of the copy that we hold, which sitemaps and the change rate go by.
      return { ...retry, fetchedAt: entry.fetchedAt }
    }
  }
}

/** Only an indexed page or a listing keeps its validators through a failure. */
function reasonBeforeFailures({ reason, detail }: Entry): Partial<Entry> {
  return isTemporary(reason) ? { reason: 'ok' } : { reason, detail }
}

function withContent(entry: Entry, outcome: PageOutcome | ListingOutcome, at: number): Partial<Entry> {
  const { etag, lastModified, digest } = outcome
  const modifiedAt = Date.parse(lastModified ?? '') || undefined
  const record = entry.watchedDays === 0 && firstRecord(at, modifiedAt)
  const known = entry.digest === null ? { ...entry, ...record, fetchedAt: at } : entry
  return {
    ...schedule(known, at, entry.digest !== null && digest !== entry.digest),
    etag,
    lastModified,
    digest,
  }
}

function schedule(entry: Entry, at: number, changed: boolean): Partial<Entry> {
  const { falseAlarms, unannounced } = judgeAnnouncement(entry, changed)
  const record = observe(entry, Math.max(0, at - (entry.fetchedAt ?? at)), unannounced)
  // New pages are found through start pages too.
  const longest =
    entry.kind === 'sitemap' || entry.depth === 0 ? MAX_LISTING_INTERVAL_MS : Number.POSITIVE_INFINITY
  return {
    ...record,
    falseAlarms,
    failures: 0,
    dueAt: at + Math.round(Math.min(revisitInterval(record), longest)),
  }
}

function withoutPage(entry: Entry, reason: Reason, at: number): Partial<Entry> {
  const failures = (entry.reason === reason ? entry.failures : 0) + 1
  return { ...NO_CONTENT, reason, failures, dueAt: at + recheckInterval(failures) }
}

/** Details quote what servers send, which may hold what Postgres cannot. */
function shorten(detail: string): string {
  return detail.slice(0, MAX_DETAIL_LENGTH).replaceAll('\0', '').toWellFormed()
}
