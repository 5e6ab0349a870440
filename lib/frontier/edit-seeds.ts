import type { ISql } from 'postgres'
import { nextRun } from '../crawl/schedule.ts'
import { mayWiden } from '../crawl/scope.ts'
import { hostOf } from '../crawl/url.ts'
import type { Context } from '../runtime/context.ts'
import { rereadSitemaps } from './add-seeds.ts'
import { REFETCH, requestReview, startWork } from './review.ts'
import { loadSeeds } from './seed-cache.ts'
import { type SeedSettings, toColumns } from './seed-settings.ts'
import { writeFrontier } from './transaction.ts'

// Each of these returns false if there is no such seed.

export function editSeed(context: Context, id: number, settings: SeedSettings): Promise<boolean> {
  const columns = toColumns(settings)
  return change(context, id, async (tx) => {
    const seeds = await loadSeeds(tx)
    const old = seeds.get(id)
    if (!old || Object.keys(columns).length === 0) return
    await tx`UPDATE seeds SET ${tx(columns)}, revision = DEFAULT WHERE id = ${id}`
    const { scope = old.scope, depth = old.depth, include = old.include, exclude = old.exclude } = settings
    const widened = mayWiden(old, { ...old, scope, depth, include, exclude })
    const newCredentials =
      Object.keys({ ...settings.headers, ...(settings.headers && old.headers) }).length > 0
    await requestReview(tx, [id], widened || newCredentials ? REFETCH.full : REFETCH.none)
    if (widened) await rereadSitemaps(tx, seeds.onHost(hostOf(old.url)))
  })
}

/** Its pages leave the index, unless another seed covers them. */
export function removeSeed(context: Context, id: number): Promise<boolean> {
  return change(context, id, async (tx) => {
    await tx`UPDATE seeds SET removed = true, headers = '{}', next_run_at = NULL WHERE id = ${id}`
    await requestReview(tx, [id], REFETCH.none)
  })
}

export function recrawlSeed(context: Context, id: number): Promise<boolean> {
  return change(context, id, (tx) => requestReview(tx, [id], REFETCH.conditional))
}

/** Recrawls the seeds whose schedule has come round. Under the lock, so once however many workers try. */
export async function runSchedules(context: Context): Promise<void> {
  await writeFrontier(context.sql, async (tx) => {
    const due = await tx<{ id: number; schedule: string; paused: boolean; now: Date }[]>`
      SELECT id, schedule, paused, now() FROM seeds WHERE next_run_at <= now()`
    for (const { id, schedule, now } of due)
      await tx`UPDATE seeds SET next_run_at = ${nextRun(schedule, now)} WHERE id = ${id}`
    await requestReview(
      tx,
      due.filter(({ paused }) => !paused).map(({ id }) => id),
      REFETCH.conditional,
    )
  })
}

async function change(context: Context, id: number, work: (tx: ISql) => Promise<void>): Promise<boolean> {
  const exists = await writeFrontier(context.sql, async (tx) => {
    const { count } = await tx`SELECT FROM seeds WHERE id = ${id} AND NOT removed`
    if (count > 0) await work(tx)
    return count > 0
  })
  if (exists) await startWork(context, id)
  return exists
}
