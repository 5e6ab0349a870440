import { type Fetched, header } from './exchange.ts'
import { type Fetcher, type FetchRequest, redirectOf } from './fetcher.ts'
import { isTemporary, reasonForStatus } from './outcome.ts'
import { type Pace, paceFor, retryAfterMs } from './pace.ts'
import { Pacer, type PacerOptions } from './pacer.ts'
import { FetchError, type Reason } from './reasons.ts'
import { DAY_MS } from './revisit.ts'
import { parseRobots, type Robots } from './robots.ts'
import { headersFor, isOwnHost } from './scope.ts'
import type { Seed } from './seed.ts'
import type { SeedSet } from './seed-set.ts'
import { hostOf, originOf, withOtherScheme } from './url.ts'

/** Both as RFC 9309 says. */
const ROBOTS_LIFETIME_MS = DAY_MS
const ROBOTS_REDIRECTS = 5
/** Only the start of it is parsed; a larger file counts as none. */
const MAX_ROBOTS_BYTES = 16 * 2 ** 20
/** For a 429 that does not say how long to wait. */
const RATE_LIMIT_PAUSE_MS = 2000

/** A host that cannot be crawled for now. Its URLs stay as they are. */
export class HostDown extends Error {
  readonly reason: Reason

  constructor(reason: Reason, message: string) {
    super(message)
    this.reason = reason
  }
}

/** The host works, but not under this URL's scheme. Its other URLs go on. */
export class SchemeDown extends FetchError {
  /** Whether nothing answered at all. */
  readonly closed: boolean

  constructor({ reason, message }: HostDown) {
    super('robots-unavailable', message)
    this.closed = reason !== 'robots-unavailable'
  }
}

export interface RobotsStore {
  load(origin: string): Promise<{ robots: Robots; fetchedAt: number } | undefined>
  save(origin: string, robots: Robots): Promise<void>
}

export interface HostClientOptions extends Omit<PacerOptions, 'pace'> {
  host: string
  fetcher: Fetcher
  robots: RobotsStore
  seeds(): SeedSet
  defaultDelayMs(): number
  /** Records a wait that the host asked for, so that it outlives this process. */
  remember(notBefore: number): Promise<void>
  /** Ends requests that are under way. */
  abort: AbortSignal
}

/** Every request to a turn's host goes through here, and so keeps to the host's pace. */
export class HostClient {
  readonly #options: HostClientOptions
  readonly #robots = new Map<string, Promise<Robots>>()
  #crawlDelayMs = 0
  readonly pacer: Pacer

  constructor(options: HostClientOptions) {
    this.#options = options
    this.pacer = new Pacer({ ...options, pace: () => this.pace })
  }

  get pace(): Pace {
    const { host, seeds, defaultDelayMs } = this.#options
    return paceFor(host, seeds().onHost(host), defaultDelayMs(), this.#crawlDelayMs)
  }

  owns(url: string): boolean {
    return hostOf(url) === this.#options.host
  }

  fetch(request: FetchRequest, seed: Seed): Promise<Fetched> {
    const { fetcher, abort, remember } = this.#options
    const headers = { ...request.headers, ...headersFor(request.url, seed) }
    // Trust is the seed's, so that a stranger's link cannot reach the rest of another seed's intranet host.
    const trusted = isOwnHost(seed, hostOf(request.url))
    return this.pacer.run(async () => {
      const fetched = await fetcher.fetch({ ...request, headers, trusted, signal: abort })
      if (fetched.status < 400 || !this.owns(request.url)) return fetched
      const asked = retryAfterMs(header(fetched, 'retry-after'), Date.now())
      const wait = asked ?? (fetched.status === 429 ? RATE_LIMIT_PAUSE_MS : undefined)
      if (wait === undefined) return fetched
      this.pacer.holdUntil(Date.now() + wait)
      await remember(Date.now() + wait)
      return fetched
    })
  }

  /** For what a rendered page asks of other hosts: with no credentials, and never at a private address. */
  fetchElsewhere(request: FetchRequest): Promise<Fetched> {
    return this.#options.fetcher.fetch({ ...request, trusted: false, signal: this.#options.abort })
  }

  /** The rules for a URL on this host. Throws HostDown or SchemeDown while they cannot be had. */
  robots(url: string, seed: Seed): Promise<Robots> {
    const origin = originOf(url)
    return this.#robotsOf(origin, seed).catch(async (error) => {
      const elsewhere = error instanceof HostDown && (await this.#worksOtherwise(origin, error, seed))
      throw elsewhere ? new SchemeDown(error) : error
    })
  }

  /** One link to https on a site that has none, or to http on one that has closed it, must not stop its crawl. */
  async #worksOtherwise(origin: string, { reason }: HostDown, seed: Seed): Promise<boolean> {
    const other = withOtherScheme(origin)
    const mayHaveMoved = origin.startsWith('http:') && (reason === 'connection' || reason === 'timeout')
    if (!mayHaveMoved && !(await this.#options.robots.load(other))) return false
    try {
      await this.#robotsOf(other, seed)
      return true
    } catch (error) {
      if (error instanceof HostDown) return false
      throw error
    }
  }

  #robotsOf(origin: string, seed: Seed): Promise<Robots> {
    const robots = this.#robots.get(origin) ?? this.#loadRobots(origin, seed)
    this.#robots.set(origin, robots)
    return robots
  }

  async #loadRobots(origin: string, seed: Seed): Promise<Robots> {
    const stored = await this.#options.robots.load(origin)
    if (stored) this.#obey(stored.robots)
    if (stored && Date.now() - stored.fetchedAt < ROBOTS_LIFETIME_MS) return stored.robots
    const { seeds, host } = this.#options
    // The answer stands for every seed, so it is asked for by one that the host is open to.
    const asker = isOwnHost(seed, host) ? seed : (seeds().naming(host) ?? seed)
    const robots = parseRobots(await this.#fetchRobots(origin, asker))
    this.#obey(robots)
    await this.#options.robots.save(origin, robots)
    return robots
  }

  #obey({ crawlDelay = 0 }: Robots): void {
    this.#crawlDelayMs = Math.max(this.#crawlDelayMs, crawlDelay * 1000)
  }

  async #fetchRobots(origin: string, seed: Seed): Promise<Uint8Array | string> {
    let url: string | undefined = `${origin}/robots.txt`
    try {
      for (let hop = 0; url !== undefined && hop <= ROBOTS_REDIRECTS; hop++) {
        const fetched = await this.fetch(
          { url, maxBytes: (status) => (status < 300 ? MAX_ROBOTS_BYTES : 0) },
          seed,
        )
        if (fetched.bytes) return fetched.bytes
        if (isTemporary(reasonForStatus(fetched.status))) {
          throw new HostDown(
            'robots-unavailable',
            `Nothing is fetched while ${url} answers ${fetched.status}.`,
          )
        }
        url = redirectOf(fetched, url)
      }
    } catch (error) {
      if (!(error instanceof FetchError)) throw error
      if (isTemporary(error.reason)) throw new HostDown(error.reason, error.message)
      if (error.reason === 'private-address' && url !== undefined && this.owns(url)) throw error
    }
    return ''
  }
}
