import type { ISql } from 'postgres'
import { AT_ONCE, dueAgain, newEntry } from '../crawl/entry.ts'
import { Ledger } from '../crawl/ledger.ts'
import { inArea } from '../crawl/scope.ts'
import type { Seed } from '../crawl/seed.ts'
import { SeedSet } from '../crawl/seed-set.ts'
import { parseTypedUrl } from '../crawl/typed-url.ts'
import { hostOf, urlId } from '../crawl/url.ts'
import type { Context } from '../runtime/context.ts'
import { readEntries, writeLedger } from './entries.ts'
import { REFETCH, requestReview, rouseHosts, startWork } from './review.ts'
import { loadSeeds } from './seed-cache.ts'
import { type SeedSettings, toColumns } from './seed-settings.ts'
import { writeFrontier } from './transaction.ts'

export interface AddedSeed {
  id: number
  url: string
  /** False if it was a seed already, which is then left as it is. */
  created: boolean
}

/** Adds seeds, typed as people do, and starts their crawls. If one address is bad, none is added. */
export async function addSeeds(
  context: Context,
  typed: readonly string[],
  settings: SeedSettings = {},
): Promise<AddedSeed[]> {
  const secret = Object.keys(settings.headers ?? {}).length > 0
  const urls = [...new Set(typed.map((text) => parseTypedUrl(text, secret ? 'https' : 'http')))]
  const columns = toColumns(settings)
  if (urls.length === 0) return []
  const added = await writeFrontier(context.sql, async (tx) => {
    const old = await loadSeeds(tx)
    const known = new Set(old.all().map(({ url }) => url))
    const created = await tx<{ id: number }[]>`
      INSERT INTO seeds (url) SELECT unnest(${urls.filter((url) => !known.has(url))}::text[]) RETURNING id`
    const ids = created.map(({ id }) => id)
    if (Object.keys(columns).length > 0)
      await tx`UPDATE seeds SET ${tx(columns)} WHERE id = ANY(${ids}::int[])`
    const all = (await loadSeeds(tx)).all()
    const fresh = all.filter(({ url }) => !known.has(url))
    await queueStarts(tx, fresh)
    await reviewNeighbours(tx, old, new SeedSet(fresh))
    const idOf = new Map(all.map(({ url, id }) => [url, id]))
    return urls.map((url) => ({ id: idOf.get(url) as number, url, created: !known.has(url) }))
  })
  await startWork(context)
  return added
}

async function queueStarts(tx: ISql, seeds: Seed[]): Promise<void> {
  const ledger = new Ledger(
    await readEntries(tx, tx`id = ANY(${seeds.map(({ url }) => urlId(url))}::int8[])`),
  )
  for (const { id: seedId, url } of seeds) {
    const known = ledger.get(urlId(url))
    if (known?.state === 'blocked') continue
    const fetched = known?.dueAt != null && known.fetchedAt !== null
    ledger.put(
      fetched
        ? { ...dueAgain(known, AT_ONCE, true), seedId, depth: 0, hops: 0, suspicion: 0 }
        : newEntry(url, { seedId }),
    )
  }
  await writeLedger(tx, ledger)
  await rouseHosts(tx, ledger.all(), false)
}

/** Seeds that overlap a new one may have pages to hand over to it, or links that only now lead anywhere. */
async function reviewNeighbours(tx: ISql, old: SeedSet, fresh: SeedSet): Promise<void> {
  const contains = (seeds: SeedSet, url: string): Seed[] =>
    seeds.onHost(hostOf(url)).filter((seed) => inArea(url, seed))
  const inside = old.all().filter(({ url }) => contains(fresh, url).length > 0)
  const around = fresh.all().flatMap(({ url }) => contains(old, url))
  const outward = fresh.all().length > 0 ? old.all().filter(({ scope }) => scope === 'outward') : []
  await requestReview(
    tx,
    inside.map(({ id }) => id),
    REFETCH.full,
  )
  await requestReview(
    tx,
    [...around, ...outward].map(({ id }) => id),
    REFETCH.none,
  )
  await rereadSitemaps(
    tx,
    fresh.all().flatMap(({ url }) => old.onHost(hostOf(url))),
  )
}

/** A host's sitemaps belong to one of its seeds, and list pages for them all. */
export async function rereadSitemaps(tx: ISql, seeds: Seed[]): Promise<void> {
  await tx`
    UPDATE frontier SET due_at = to_timestamp(0), etag = NULL, last_modified = NULL
    WHERE seed_id = ANY(${seeds.map(({ id }) => id)}::int[]) AND state = 'listing' AND reason = 'ok'`
}
