import { fold } from '../text/fold.ts'
import { stemOf } from '../text/terms.ts'
import type { Candidate } from './candidate.ts'
import type { Reading } from './reading.ts'

/** The hits whose keywords are read: the first page, which is unpacked anyway. */
export const RELATED_SOURCES = 10
const MAX_RELATED = 8
/** A longer query is not made longer still: the keywords are offered alone. */
const MAX_EXTENDED_LENGTH = 24

/**
 * Queries to try next: this one narrowed by each keyword that its best pages share. Every one has hits,
 * as it comes from a page with all its words.
 */
export function relatedSearches({ wanted }: Reading, hits: readonly Candidate[]): string[] {
  const sources = hits.slice(0, RELATED_SOURCES)
  const full = sources.filter(({ tier }) => tier === 'full')
  const asked = fold(wanted)
  const shared = new Map<string, { keyword: string; weight: number }>()
  for (const { page } of full.length > 0 ? full : sources) {
    page.keywords?.forEach((keyword, place) => {
      const key = fold(keyword)
      const entry = shared.get(key) ?? { keyword, weight: 0 }
      entry.weight += 1 + 1 / (1 + place)
      shared.set(key, entry)
    })
  }
  const narrows = full.length > 0 && wanted !== '' && wanted.length <= MAX_EXTENDED_LENGTH
  const related = new Map<string, string>()
  for (const [key, { keyword }] of [...shared].sort(([, a], [, b]) => b.weight - a.weight)) {
    if (related.size === MAX_RELATED) break
    const stem = stemOf(key)
    if (related.has(stem) || asked.includes(key) || asked.includes(stem)) continue
    related.set(stem, narrows && !key.includes(asked) ? `${wanted} ${keyword}` : keyword)
  }
  return [...related.values()]
}
