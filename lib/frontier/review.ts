import type { ISql } from 'postgres'
import { dueAgain, type Entry } from '../crawl/entry.ts'
import { Ledger } from '../crawl/ledger.ts'
import type { SeedSet } from '../crawl/seed-set.ts'
import { hostOf, originOf } from '../crawl/url.ts'
import type { Context } from '../runtime/context.ts'
import { dispatchHosts } from './dispatch.ts'
import { readEntries, writeLedger } from './entries.ts'
import { fitPageLimit } from './page-limit.ts'
import { reviewQueue } from './queues.ts'
import { loadSeeds } from './seed-cache.ts'
import { writeFrontier } from './transaction.ts'

// After a seed is edited, removed or told to recrawl, its URLs are judged again. A seed may have a
// million, so this goes in batches, from a place kept in the seed's row, while crawling goes on.

/** Holds the frontier's lock for about a tenth of a second. */
const BATCH = 2000

/** Whether a review also makes pages due. Only a request in `full` shows a page's links again. */
export const REFETCH = { none: 0, conditional: 1, full: 2 } as const

export async function requestReview(tx: ISql, seedIds: number[], refetch: number): Promise<void> {
  await tx`
    UPDATE seeds SET review_from = 0, refetch = greatest(refetch, ${refetch}::int) WHERE id = ANY(${seedIds}::int[])`
}

/** Call after a change to seeds has been committed. A small seed's review is over on return. */
export async function startWork(context: Context, seedId?: number): Promise<void> {
  const { sql, queues } = context
  const pending = async (): Promise<boolean> =>
    (await sql`SELECT FROM seeds WHERE review_from IS NOT NULL LIMIT 1`).count > 0
  if ((await pending()) && (await reviewBatch(context, seedId)) && (await pending()))
    await queues.add(reviewQueue, {}, { key: 'review' }).catch(leaveToSweep(context))
  await dispatchHosts(context).catch(leaveToSweep(context))
}

function leaveToSweep({ log }: Context): (err: unknown) => void {
  return (err) => log.warn({ err }, 'The queue is unavailable; the crawl starts when it is back')
}

export async function reviewSeeds(context: Context): Promise<void> {
  while (!context.signal.aborted && (await reviewBatch(context))) await dispatchHosts(context)
}

/** Returns false if there was nothing to do. */
function reviewBatch({ sql }: Context, seedId?: number): Promise<boolean> {
  return writeFrontier(sql, async (tx) => {
    const [review] = await tx<{ id: number; from: number; refetch: number; removed: boolean }[]>`
      SELECT id, review_from AS from, refetch, removed FROM seeds WHERE review_from IS NOT NULL
      ORDER BY id = ${seedId ?? 0} DESC, removed DESC, id LIMIT 1`
    if (!review) return false
    const { id, from, refetch, removed } = review
    const entries = await readEntries(tx, tx`seed_id = ${id} AND id >= ${from} ORDER BY id LIMIT ${BATCH}`)
    const seeds = await loadSeeds(tx)
    const ledger = new Ledger(entries)
    for (const entry of entries) rejudge(ledger, entry, seeds, refetch)
    await writeLedger(tx, ledger)
    await rouseHosts(tx, ledger.all(), refetch !== REFETCH.none)
    if (entries.length === BATCH) {
      await tx`UPDATE seeds SET review_from = ${entries[BATCH - 1].id + 1} WHERE id = ${id}`
    } else if (removed) {
      await tx`DELETE FROM seeds WHERE id = ${id}`
    } else {
      const more = (await fitPageLimit(tx, id, BATCH)) === BATCH
      await tx`UPDATE seeds SET review_from = ${more ? 2 ** 53 : null}, refetch = 0 WHERE id = ${id}`
    }
    // A seed that inherited pages may now be over its limit.
    await tx`UPDATE seeds SET review_from = ${2 ** 53} WHERE page_count > page_limit AND review_from IS NULL AND id <> ${id}`
    return true
  })
}

function rejudge(ledger: Ledger, entry: Entry, seeds: SeedSet, refetch: number): void {
  const own = seeds.get(entry.seedId)
  const keeper = own ?? seeds.onHost(hostOf(entry.url))[0]
  const place =
    entry.kind === 'sitemap'
      ? keeper && { seed: keeper, hops: entry.hops }
      : seeds.place(entry.url, own && { seed: own, hops: Math.max(entry.hops, 1) })
  if (!place) {
    ledger.drop(entry)
    return
  }
  // Another seed may have other credentials, and from nearer home more links are in reach.
  const moved = place.seed.id !== entry.seedId || place.hops !== entry.hops
  const placed = moved ? { ...entry, seedId: place.seed.id, hops: place.hops } : entry
  const inFull = refetch === REFETCH.full || place.hops < entry.hops
  ledger.put(moved || refetch !== REFETCH.none ? dueAgain(placed, Date.now() - 1, inFull) : placed)
}

/** An operator's wish ends a host's back-off, though not a wait that the host itself asked for. */
export async function rouseHosts(tx: ISql, entries: Entry[], rereadRobots: boolean): Promise<void> {
  const hostIds = [...new Set(entries.map(({ hostId }) => hostId))]
  await tx`UPDATE hosts SET due_at = least(due_at, now()), failures = 0 WHERE id = ANY(${hostIds}::int8[])`
  if (!rereadRobots) return
  const origins = [...new Set(entries.map(({ url }) => originOf(url)))]
  await tx`UPDATE robots_files SET fetched_at = to_timestamp(0) WHERE origin = ANY(${origins}::text[])`
}
