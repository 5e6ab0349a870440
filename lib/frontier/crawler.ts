import { setMaxListeners } from 'node:events'
import type { Fetcher } from '../crawl/fetcher.ts'
import { TurnOver } from '../crawl/pacer.ts'
import { Renderer } from '../crawl/render.ts'
import type { Context } from '../runtime/context.ts'
import { type Lease, RENEW_MS, renewLeases } from './leases.ts'
import { openFetcher } from './open-fetcher.ts'
import { Recorder } from './recorder.ts'
import { SeedCache } from './seed-cache.ts'

/** At a stop, requests under way get this long, so that a restart need not make them again. */
const STOP_GRACE_MS = 3000

/** What the turns of one process share. */
export interface Crawler {
  seeds: SeedCache
  fetcher: Fetcher
  renderer: Renderer
  recorder: Recorder
  /** Renewed for as long as they are in here. */
  leases: Set<Lease>
  /** Ends requests that are under way. */
  abort: AbortSignal
}

export async function openCrawler(context: Context): Promise<Crawler> {
  const { sql, log, signal } = context
  const seeds = new SeedCache()
  const fetcher = await openFetcher(context)
  const renderer = new Renderer()
  const leases = new Set<Lease>()
  const heartbeat = setInterval(() => {
    if (leases.size === 0) return
    Promise.all([renewLeases(sql, [...leases]), seeds.refresh(sql)]).catch((err) =>
      log.warn({ err }, 'Host leases were not renewed'),
    )
  }, RENEW_MS)
  const requests = new AbortController()
  setMaxListeners(0, requests.signal)
  signal.addEventListener('abort', () =>
    setTimeout(() => requests.abort(new TurnOver()), STOP_GRACE_MS).unref(),
  )
  context.onClose(() => {
    clearInterval(heartbeat)
    return Promise.all([fetcher.close(), renderer.close()])
  })
  return {
    seeds,
    fetcher,
    renderer,
    recorder: new Recorder(context, seeds),
    leases,
    abort: requests.signal,
  }
}
