import type { ISql } from 'postgres'
import { AT_ONCE, type Entry, newEntry } from '../crawl/entry.ts'
import { Ledger } from '../crawl/ledger.ts'
import type { Reason } from '../crawl/reasons.ts'
import { urlId } from '../crawl/url.ts'
import { removePages } from '../pipeline/pages.ts'
import type { Context } from '../runtime/context.ts'
import { readEntries, writeLedger } from './entries.ts'
import { rouseHosts, startWork } from './review.ts'
import { loadSeeds } from './seed-cache.ts'
import { writeFrontier } from './transaction.ts'

// What an operator can do to one normalised URL.

async function open(tx: ISql, url: string): Promise<{ ledger: Ledger; entry: Entry | undefined }> {
  const entries = await readEntries(tx, tx`id = ${urlId(url)}`)
  return { ledger: new Ledger(entries), entry: entries[0] }
}

/** Puts a URL first in its host's queue, for a full request. Returns the reason if it cannot be fetched. */
export async function fetchNow(context: Context, url: string): Promise<Reason | undefined> {
  const refusal = await writeFrontier(context.sql, async (tx): Promise<Reason | undefined> => {
    const { ledger, entry } = await open(tx, url)
    if (entry?.state === 'blocked') return 'blocked'
    const seeds = await loadSeeds(tx)
    const seed = seeds.get(entry?.seedId ?? null) ?? seeds.place(url)?.seed
    if (!seed) return 'out-of-scope'
    if (seed.paused) return 'paused'
    if (entry?.reason === 'page-limit') return 'page-limit'
    const known = entry && entry.dueAt !== null
    const again = { dueAt: AT_ONCE, etag: null, lastModified: null, digest: null }
    ledger.put(known ? { ...entry, ...again } : newEntry(url, { seedId: seed.id, depth: entry?.depth ?? 1 }))
    await writeLedger(tx, ledger)
    await rouseHosts(tx, ledger.all(), true)
    return undefined
  })
  if (!refusal) await startWork(context)
  return refusal
}

/** Removes a URL from the index, and never fetches it again, whatever becomes of its seed. */
export async function blockUrl(context: Context, url: string): Promise<void> {
  await writeFrontier(context.sql, async (tx) => {
    const { ledger, entry } = await open(tx, url)
    const past = { depth: entry?.depth ?? 1, history: entry?.history ?? [] }
    ledger.put(newEntry(url, { ...past, state: 'blocked', reason: 'blocked', dueAt: null }))
    await writeLedger(tx, ledger)
    await tx`DELETE FROM links WHERE source_id = ${urlId(url)}`
    await removePages(tx, [url])
  })
}

/** Returns false if it was not blocked. */
export async function unblockUrl(context: Context, url: string): Promise<boolean> {
  const wasBlocked = await writeFrontier(context.sql, async (tx) => {
    const { ledger, entry } = await open(tx, url)
    if (entry?.state !== 'blocked') return false
    const seed = (await loadSeeds(tx)).place(url)?.seed
    if (seed) ledger.put(newEntry(url, { seedId: seed.id, depth: entry.depth, history: entry.history }))
    else ledger.drop(entry)
    await writeLedger(tx, ledger)
    return true
  })
  if (wasBlocked) await startWork(context)
  return wasBlocked
}
