import type { ISql } from 'postgres'
import { firstDue } from '../crawl/entry.ts'
import { Ledger } from '../crawl/ledger.ts'
import { readEntries, writeLedger } from './entries.ts'

/** How many more pages each seed may have, for the seeds that have room for fewer than `wanted`. */
export async function readRoom(tx: ISql, wanted: number): Promise<Map<number, number>> {
  const seeds = await tx<{ id: number; room: number }[]>`
    SELECT id, page_limit - page_count AS room FROM seeds WHERE page_limit - page_count < ${wanted}`
  return new Map(seeds.map(({ id, room }) => [id, room]))
}

/**
 * Moves up to `most` pages across a seed's limit: the shallowest in, if there is room, or the deepest out,
 * if the limit was lowered. Returns how many.
 */
export async function fitPageLimit(tx: ISql, seedId: number, most: number): Promise<number> {
  const [{ room }] = await tx<
    { room: number }[]
  >`SELECT page_limit - page_count AS room FROM seeds WHERE id = ${seedId}`
  if (room === 0) return 0
  const which =
    room > 0
      ? tx`state = 'skipped' AND reason = 'page-limit' ORDER BY depth, id`
      : tx`state IN ('queued', 'indexed') ORDER BY state DESC, depth DESC, id`
  const entries = await readEntries(
    tx,
    tx`seed_id = ${seedId} AND ${which} LIMIT ${Math.min(Math.abs(room), most)}`,
  )
  const ledger = new Ledger(entries)
  for (const entry of entries) {
    const unread = { ...entry, detail: null, etag: null, lastModified: null, digest: null, targetId: null }
    const dueAt = firstDue(entry.url, entry.depth, entry.suspicion)
    ledger.put(
      room > 0
        ? { ...unread, state: 'queued', reason: 'queued', dueAt }
        : { ...unread, state: 'skipped', reason: 'page-limit', dueAt: null },
    )
  }
  await writeLedger(tx, ledger)
  return entries.length
}
