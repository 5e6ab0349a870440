import type { ISql } from 'postgres'
import { Ledger } from '../crawl/ledger.ts'
import type { Visit } from '../crawl/outcome.ts'
import { followsRedirect } from '../crawl/scope.ts'
import type { SeedSet } from '../crawl/seed-set.ts'
import { concernedIds, settle } from '../crawl/settle.ts'
import { endlessShape } from '../crawl/traps.ts'
import { hostOf } from '../crawl/url.ts'
import { readEntries, writeLedger } from './entries.ts'
import type { Lease } from './leases.ts'
import { writeLinks } from './links.ts'
import { fitPageLimit, readRoom } from './page-limit.ts'
import { REFETCH, requestReview } from './review.ts'
import type { SeedCache } from './seed-cache.ts'

export interface LeasedVisit {
  lease: Lease
  visit: Visit
}

/**
 * Records visits with their pages, links and new URLs, inside `writeFrontier`. A visit made under a lease
 * that has been lost is dropped. Returns whether other hosts now have work.
 */
export async function recordVisits(
  tx: ISql,
  batch: readonly LeasedVisit[],
  cache: SeedCache,
): Promise<boolean> {
  const [hosts, stored] = await Promise.all([
    tx<{ id: number; lease: string | null; suspects: number }[]>`
      SELECT id, lease, suspects FROM hosts
      WHERE id = ANY(${[...new Set(batch.map(({ lease }) => lease.hostId))]}::int8[])`,
    cache.refresh(tx),
  ])
  const tokens = new Set(hosts.map(({ lease }) => lease))
  const held = batch.filter(({ lease }) => tokens.has(lease.token))
  for (const { lease } of batch) if (!tokens.has(lease.token)) lease.validUntil = 0
  const visits = held.map(({ visit }) => visit)
  const seeds = (await followSeedRedirects(tx, visits, stored)) ? await cache.refresh(tx) : stored

  const { ledger, gists, room } = await readKnowledge(tx, visits, seeds)
  const spent = new Map(hosts.map(({ id, suspects }) => [id, suspects]))
  const settled = settle(ledger, visits, { seeds, gists, spent })

  const charged = hosts.filter(({ id, suspects }) => spent.get(id) !== suspects)
  let [woken] = await Promise.all([
    writeLedger(tx, ledger, [...new Set(held.map(({ lease }) => lease.hostId))]),
    writeLinks(tx, settled, ledger),
    ...charged.map(({ id }) => tx`UPDATE hosts SET suspects = ${spent.get(id) ?? 0} WHERE id = ${id}`),
  ])
  for (const [seedId, change] of ledger.pageCounts) {
    if (change < 0 && room.has(seedId) && ledger.hasRoom(seedId)) {
      woken = (await fitPageLimit(tx, seedId, -change)) > 0 || woken
    }
  }
  return woken
}

async function followSeedRedirects(tx: ISql, visits: Visit[], seeds: SeedSet): Promise<boolean> {
  let followed = false
  for (const { task, outcome } of visits) {
    const own = seeds.get(task.seedId)
    // The start address is back, so where it led meanwhile, such as a login page, is no part of the site.
    if (
      own?.url === task.url &&
      own.landings.length > 0 &&
      (outcome.kind === 'page' || outcome.kind === 'unchanged')
    ) {
      await tx`UPDATE seeds SET landings = '{}', revision = DEFAULT WHERE id = ${own.id}`
      await requestReview(tx, [own.id], REFETCH.none)
      followed = true
    }
    if (outcome.kind !== 'redirect' || endlessShape(outcome.target.url)) continue
    for (const seed of seeds.onHost(hostOf(task.url))) {
      if (!followsRedirect(seed, task.url, outcome.target.url, outcome.permanent)) continue
      await tx`
        UPDATE seeds SET landings = landings || ${outcome.target.url}::text, revision = DEFAULT WHERE id = ${seed.id}`
      followed = true
    }
  }
  return followed
}

async function readKnowledge(
  tx: ISql,
  visits: Visit[],
  seeds: SeedSet,
): Promise<{ ledger: Ledger; gists: Set<number>; room: Map<number, number> }> {
  const ids = [...new Set(visits.flatMap((visit) => concernedIds(visit, seeds)))]
  const visited = visits.map(({ task }) => task.id)
  const pages = visits.map(({ outcome }) => outcome).filter((outcome) => outcome.kind === 'page')
  const [concerned, originals, naming, gists, room] = await Promise.all([
    readEntries(tx, tx`id = ANY(${ids}::int8[])`),
    readEntries(tx, tx`digest = ANY(${pages.map(({ digest }) => digest)}::int8[]) AND state = 'indexed'`),
    readEntries(tx, tx`target_id = ANY(${visited}::int8[]) AND state = 'indexed'`),
    tx<{ gist: number }[]>`
      SELECT gist FROM unnest(${pages.map(({ gist }) => gist)}::int8[]) AS given (gist),
        LATERAL (SELECT FROM frontier WHERE gist = given.gist AND id <> ALL(${visited}::int8[]) LIMIT 1) other`,
    readRoom(tx, ids.length),
  ])
  const ledger = new Ledger([...concerned, ...originals, ...naming], room)
  return { ledger, gists: new Set(gists.map(({ gist }) => gist)), room }
}
