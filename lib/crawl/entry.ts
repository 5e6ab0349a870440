import type { Reason, State } from './reasons.ts'
import type { ChangeRecord } from './revisit.ts'
import { hostId, hostOf, urlId } from './url.ts'

export type PastVisit = [at: number, status: number | null, reason: Reason, ms: number]

/** A row of the frontier. The `FrontierUrl` model describes its fields; times are milliseconds since 1970. */
export interface Entry extends ChangeRecord {
  id: number
  url: string
  hostId: number
  seedId: number | null
  kind: 'page' | 'sitemap'
  state: State
  reason: Reason
  detail: string | null
  depth: number
  hops: number
  redirects: number
  suspicion: number
  dueAt: number | null
  fetchedAt: number | null
  status: number | null
  failures: number
  etag: string | null
  lastModified: string | null
  digest: number | null
  gist: number | null
  targetId: number | null
  announced: boolean
  falseAlarms: number
  history: PastVisit[]
}

/** Due before everything else. */
export const AT_ONCE = 0
/** The place in the order of a URL that a trap may have made: after any honest depth. */
const SUSPICION_RANK = 1000

export function newEntry(url: string, fields: Partial<Entry>): Entry {
  return {
    id: fields.id ?? urlId(url),
    url,
    hostId: hostId(hostOf(url)),
    seedId: null,
    kind: 'page',
    state: fields.kind === 'sitemap' ? 'listing' : 'queued',
    reason: 'queued',
    detail: null,
    depth: 0,
    hops: 0,
    redirects: 0,
    suspicion: 0,
    dueAt: AT_ONCE,
    fetchedAt: null,
    status: null,
    failures: 0,
    etag: null,
    lastModified: null,
    digest: null,
    gist: null,
    targetId: null,
    changes: 0,
    watchedDays: 0,
    announced: false,
    falseAlarms: 0,
    history: [],
    ...fields,
  }
}

/**
 * When a new URL is due: some seconds into 1970, so that it comes before any revisit. Shallow pages go
 * first, a page with a query after its plain neighbours, and suspects last.
 */
export function firstDue(url: string, depth: number, suspicion: number): number {
  return (
    1000 * (1 + 2 * depth + (url.includes('?') ? 1 : 0) + (suspicion > 1 ? SUSPICION_RANK + suspicion : 0))
  )
}

/** Whether it counts towards its seed's page limit. */
export function takesRoom({ state }: Entry): boolean {
  return state === 'queued' || state === 'indexed'
}

/** Makes a URL that has been fetched due again. With `inFull`, the server cannot answer "not modified". */
export function dueAgain(entry: Entry, dueAt: number, inFull: boolean): Entry {
  if (entry.fetchedAt === null || entry.dueAt === null) return entry
  return inFull ? { ...entry, dueAt, etag: null, lastModified: null } : { ...entry, dueAt }
}
