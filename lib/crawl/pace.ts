import { DAY_MS } from './revisit.ts'
import type { Seed } from './seed.ts'
import { isLoopback } from './url.ts'

export interface Pace {
  delayMs: number
  connections: number
  /** Whether the delay grows when the host answers slowly. */
  yields: boolean
}

/** As many as a browser opens, which small development servers are known to bear. */
const FAST_CONNECTIONS = 6
/** A slow host is left alone for twice as long as it took to answer, up to half a minute. */
const SLOW_FACTOR = 2
const MAX_SLOW_DELAY_MS = 30_000

/** How fast a host may be crawled. Of several seeds on it, the most careful decides. */
export function paceFor(
  host: string,
  seeds: readonly Seed[],
  defaultDelayMs: number,
  crawlDelayMs = 0,
): Pace {
  const usualDelayMs = isLoopback(host) ? 0 : defaultDelayMs
  const wishes = seeds.length > 0 ? seeds : [{ delayMs: null, connections: null }]
  const delayMs = Math.max(...wishes.map((seed) => seed.delayMs ?? usualDelayMs))
  const yields = !isLoopback(host) && wishes.some((seed) => seed.delayMs === null)
  const usualConnections = delayMs === 0 && !yields ? FAST_CONNECTIONS : 1
  const connections = Math.min(...wishes.map((seed) => seed.connections ?? usualConnections))
  if (crawlDelayMs === 0) return { delayMs, connections, yields }
  return { delayMs: Math.max(delayMs, Math.min(crawlDelayMs, DAY_MS)), connections: 1, yields }
}

/** The pause after a request that took `tookMs`. */
export function pauseAfter({ delayMs, yields }: Pace, tookMs: number): number {
  return yields ? Math.max(delayMs, Math.min(SLOW_FACTOR * tookMs, MAX_SLOW_DELAY_MS)) : delayMs
}

/** The wait that a `Retry-After` header asks for, in seconds or as a date, up to a week. */
export function retryAfterMs(header: string | undefined, now: number): number | undefined {
  if (header === undefined) return undefined
  const wait = /^\s*\d+(?:\.\d+)?\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now
  return wait > 0 ? Math.min(wait, 7 * DAY_MS) : undefined
}
