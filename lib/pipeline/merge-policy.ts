import type { Segment } from './segments.ts'

/** Segments merged at once. With 8, a million pages are rewritten 2 or 3 times and end in about 15 segments. */
export const MERGE_FACTOR = 8
/** Smaller segments are all of one tier: merging them costs next to nothing, and each slows a search. */
const FLOOR_BYTES = 256 * 1024
/** Bounds the time of one repair and of one download by a replica. */
export const MAX_MERGED_BYTES = 2 * 1024 ** 3
/** Counting this much for the smallest page keeps a merge within the engine's 8,000,000 documents. */
const MIN_DOCUMENT_BYTES = 300
/** Segments within this many levels of the largest one belong to its tier, as in Lucene's log policy. */
const TIER_SPAN = 0.75
/** A segment is rewritten on its own past this share of deletions, which bounds the space they waste. */
const MAX_DELETED_SHARE = 0.3

type Sized = Pick<Segment, 'documents' | 'deleted' | 'bytes' | 'condition'>

export interface Upkeep<S> {
  kind: 'merge' | 'rebuild'
  segments: S[]
}

/**
 * The next piece of upkeep for segments in age order, or none if the index is in shape. Repairs come
 * first. Merges come before a reindex, which is long and must not let small segments pile up.
 */
export function nextUpkeep<S extends Sized>(segments: readonly S[]): Upkeep<S> | undefined {
  const damaged = segments.find((s) => s.condition === 'damaged')
  if (damaged) return { kind: 'rebuild', segments: [damaged] }

  const run = cheapestRun(segments)
  if (run) return { kind: 'merge', segments: run }

  const outdated = segments.find((s) => s.condition === 'outdated')
  if (outdated) return { kind: 'rebuild', segments: [outdated] }

  const wasteful = segments.find((s) => s.deleted > s.documents * MAX_DELETED_SHARE)
  return wasteful && { kind: 'merge', segments: [wasteful] }
}

function cheapestRun<S extends Sized>(segments: readonly S[]): S[] | undefined {
  const runs = tiers(segments).flatMap((tier) => firstRun(tier) ?? [])
  return runs.sort((a, b) => a.bytes - b.bytes)[0]?.run
}

/** Splits the segments into stretches, each of which ends with the last segment near its largest in size. */
function tiers<S extends Sized>(segments: readonly S[]): S[][] {
  const levels = segments.map((s) => Math.log(Math.max(liveBytes(s), FLOOR_BYTES)) / Math.log(MERGE_FACTOR))
  const found: S[][] = []
  for (let start = 0; start < segments.length; ) {
    const top = Math.max(...levels.slice(start))
    const end = levels.findLastIndex((level) => level >= top - TIER_SPAN) + 1
    found.push(segments.slice(start, end))
    start = end
  }
  return found
}

/** The oldest neighbours that make a full merge: MERGE_FACTOR of them, or as many as fit the size limit. */
function firstRun<S extends Sized>(tier: S[]): { run: S[]; bytes: number } | undefined {
  for (let start = 0; start + MERGE_FACTOR <= tier.length; start++) {
    const run: S[] = []
    let bytes = 0
    for (const segment of tier.slice(start, start + MERGE_FACTOR)) {
      if (bytes + liveBytes(segment) > MAX_MERGED_BYTES) break
      run.push(segment)
      bytes += liveBytes(segment)
    }
    // A segment near the limit is left alone rather than rewritten to take in a small neighbour.
    if (run.length > 1 && run.every((s) => liveBytes(s) <= MAX_MERGED_BYTES / 2)) return { run, bytes }
  }
  return undefined
}

function liveBytes({ bytes, documents, deleted }: Sized): number {
  return Math.max(bytes, documents * MIN_DOCUMENT_BYTES) * (1 - deleted / documents)
}
