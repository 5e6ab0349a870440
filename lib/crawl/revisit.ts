export const DAY_MS = 86_400_000
const HOUR_MS = 3_600_000

/** What visits have shown of a page: so many changes in so many days. */
export interface ChangeRecord {
  changes: number
  watchedDays: number
}

// With a fixed number of downloads, an index is freshest when each page is visited at intervals that
// go with the square root of its time between changes. The constants come from `npm run bench -- recrawl`.
const INTERVAL_FACTOR = 0.35
const MIN_INTERVAL_MS = 6 * HOUR_MS
const MAX_INTERVAL_MS = 30 * DAY_MS
/** Before any evidence, a page is taken to change every twelve days. */
const PRIOR: ChangeRecord = { changes: 0.25, watchedDays: 3 }
/** That last change may have been the page's creation, so it counts for less than one. */
const DATED_CHANGE = 0.6
/** Old evidence fades, so that a page that wakes up is noticed. */
const MEMORY_CHANGES = 8
const MEMORY_DAYS = 180

/** What a first visit shows: a page last modified long ago changed then, and has been quiet since. */
export function firstRecord(now: number, lastModified: number | undefined): ChangeRecord {
  if (lastModified === undefined) return { changes: 0, watchedDays: 0 }
  const quietDays = Math.max((now - lastModified) / DAY_MS, 0)
  const fading = Math.min(1, MEMORY_DAYS / quietDays)
  return { changes: DATED_CHANGE * fading, watchedDays: quietDays * fading }
}

export function observe(record: ChangeRecord, elapsedMs: number, changed: boolean): ChangeRecord {
  // A change after a long calm halves the weight of that calm: changes come in bursts.
  const calm = changed && record.changes < 1 ? record.watchedDays / 2 : record.watchedDays
  const changes = record.changes + (changed ? 1 : 0)
  const watchedDays = calm + elapsedMs / DAY_MS
  const fading = Math.min(1, MEMORY_CHANGES / changes, MEMORY_DAYS / watchedDays)
  return { changes: changes * fading, watchedDays: watchedDays * fading }
}

/** How long after a visit the next is due. */
export function revisitInterval({ changes, watchedDays }: ChangeRecord): number {
  const daysBetweenChanges = (watchedDays + PRIOR.watchedDays) / (changes + PRIOR.changes)
  const interval = INTERVAL_FACTOR * Math.sqrt(daysBetweenChanges) * DAY_MS
  return Math.min(Math.max(interval, MIN_INTERVAL_MS), MAX_INTERVAL_MS)
}

/** A URL that gave no page is tried again after a day, then ever more rarely. */
export function recheckInterval(timesInARow: number): number {
  return Math.min(DAY_MS * 2 ** (timesInARow - 1), MAX_INTERVAL_MS)
}

/** Two quick tries ride out a hiccup; the later ones wait for an outage to end. */
export const QUICK_RETRIES = 2
const RETRY_MS = [1000, 3000, 60_000, 600_000, HOUR_MS, 6 * HOUR_MS]
export const SAME_DAY_RETRIES = RETRY_MS.length

/** How long after its nth failure in a row a URL is tried again. */
export function retryInterval(failures: number): number {
  return RETRY_MS[failures - 1] ?? recheckInterval(failures - RETRY_MS.length)
}

/** How long a host is left alone after its nth turn in a row that found it down. */
export function hostBackoff(failures: number): number {
  return Math.min(1000 * 2 ** (failures - 1), HOUR_MS / 2)
}
