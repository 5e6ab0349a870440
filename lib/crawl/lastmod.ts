import type { Entry } from './entry.ts'
import { DAY_MS } from './revisit.ts'

// A sitemap's `lastmod` is believed for as long as it proves right. Changes that it announces are not
// counted in a page's rate of change, so the page is polled only as often as its sitemap misses one.

/** A page that its sitemap dates is at first taken to have had no unannounced change for this long. */
const TRUSTED_DAYS = 60

/** A URL's row once a sitemap or feed has said when it last changed. */
export function afterLastmod(entry: Entry, lastmod: number, now: number): Entry {
  const { fetchedAt, dueAt, falseAlarms } = entry
  // A date in the future would stay later than every fetch.
  if (dueAt === null || lastmod > now) return entry
  const untried = entry.history.length <= 1 && entry.watchedDays < TRUSTED_DAYS
  const dated = untried ? { ...entry, changes: 0, watchedDays: TRUSTED_DAYS } : entry
  if (fetchedAt === null || lastmod <= fetchedAt || entry.announced) return dated
  // Many sitemaps date every page with the time at which they were generated.
  const believedAt = Math.max(now, fetchedAt + (2 ** falseAlarms - 1) * DAY_MS)
  return believedAt < dueAt ? { ...dated, dueAt: believedAt, announced: true } : dated
}

/** What a visit shows of the announcement that led to it, and whether it found a change that had none. */
export function judgeAnnouncement(
  { announced, falseAlarms }: Entry,
  changed: boolean,
): { falseAlarms: number; unannounced: boolean } {
  if (!announced) return { falseAlarms, unannounced: changed }
  return { falseAlarms: changed ? 0 : falseAlarms + 1, unannounced: changed && falseAlarms > 0 }
}
