import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { serveSite } from '../harness/site.ts'
import { page } from './pages.ts'
import { seededRandom } from './random.ts'
import { TRAPS, type Trap } from './traps.ts'

export interface WebOptions {
  hosts: number
  /** The mean for a host. */
  pages: number
  /** The pause that the crawler has been told to keep. */
  delayMs: number
  traps?: Trap[]
}

const FAN_OUT = 8
const WORDS = 120
const RETRY_AFTER_SECONDS = 2

/** One site: a tree of pages with latency, passing errors and dead links. It checks each request's manners. */
export class SimulatedHost {
  url = ''
  requests = 0
  readonly breaches: string[] = []
  /** How often each honest page was served whole. */
  readonly served: Uint8Array
  readonly #tried: Uint8Array
  readonly #latencyMs: number
  readonly #crawlDelayMs: number
  readonly #trap: Trap | undefined
  #answering = 0
  #quietUntil = 0
  #knowsRules = false

  /** Every 10th host has a trap, every 20th a Crawl-delay, and every 50th is slow. The last two kinds are small. */
  constructor(
    private readonly number: number,
    private readonly options: WebOptions,
  ) {
    const { pages, delayMs, traps = TRAPS } = options
    this.#trap = number % 10 === 0 ? traps[(number / 10) % traps.length] : undefined
    this.#crawlDelayMs = number % 20 === 1 ? 2 * delayMs : 0
    this.#latencyMs = number % 50 === 3 ? 2 * delayMs : 5 + ((number * 37) % 60)
    // Neighbours make up for each other, so that the mean is exact.
    const spread = Math.round((pages * (number % 10 < 4 ? 5 : (number >> 1) % 4)) / 10)
    this.served = new Uint8Array(number % 2 === 0 ? pages + spread : pages - spread)
    this.#tried = new Uint8Array(this.served.length)
  }

  pathOf(index: number): string {
    return index === 0 ? '/' : `/p/${index}`
  }

  readonly handle: RequestListener = (request, response) => {
    const path = request.url ?? ''
    const early = this.#quietUntil - performance.now()
    this.requests++
    if (this.#answering > 0) this.#breach(path, 'came while another was being answered')
    // The crawler's clock counts whole milliseconds.
    if (early > 1) this.#breach(path, `came ${Math.round(early)} ms early`)
    if (path.startsWith('/private')) this.#breach(path, 'is forbidden')
    if (!this.#knowsRules && path !== '/robots.txt') this.#breach(path, 'came before robots.txt')
    this.#answering++
    setTimeout(() => {
      this.#answering--
      // A crawler that has been killed hears nothing.
      if (request.socket.destroyed) return
      this.#quietFor(Math.max(this.options.delayMs, this.#crawlDelayMs))
      this.#answer(path, request, response.setHeader('content-type', 'text/html; charset=utf-8'))
    }, this.#latencyMs)
  }

  #breach(path: string, what: string): void {
    this.breaches.push(`${this.url}${path.slice(1)} ${what}`)
  }

  #quietFor(ms: number): void {
    this.#quietUntil = performance.now() + ms
  }

  #answer(path: string, request: IncomingMessage, response: ServerResponse): unknown {
    if (path === '/robots.txt') {
      this.#knowsRules = true
      return response.end(`User-agent: *\nDisallow: /private\nCrawl-delay: ${this.#crawlDelayMs / 1000}`)
    }
    const index = path === '/' ? 0 : Number(/^\/p\/(\d+)$/.exec(path)?.[1])
    if (!(index < this.served.length)) {
      const trapped = this.#trap && !/^\/(?:dead|sitemap)/.test(path)
      return trapped ? response.end(this.#trap?.serve(path)) : response.writeHead(404).end()
    }
    const random = seededRandom(this.number * 100_003 + index)
    const luck = random()
    if (this.#tried[index]++ === 0 && luck < 0.02) {
      if (luck < 0.005) return request.socket.destroy()
      if (luck >= 0.008) return response.writeHead(luck < 0.014 ? 500 : 503).end()
      this.#quietFor(RETRY_AFTER_SECONDS * 1000)
      return response.writeHead(429, { 'retry-after': String(RETRY_AFTER_SECONDS) }).end()
    }
    this.served[index]++
    return response.end(this.#page(index, random))
  }

  #page(index: number, random: () => number): string {
    const size = this.served.length
    const children = Array.from({ length: FAN_OUT }, (_, at) => index * FAN_OUT + at + 1)
    const others = Array.from({ length: FAN_OUT }, () => Math.floor(random() * size))
    const links = [0, ...children, ...others].filter((to) => to < size).map((to) => this.pathOf(to))
    if (random() < 0.01) links.push(`/dead/${index}`, `/private/${index}`)
    if (index === 0 && this.#trap) links.push(this.#trap.entrance)
    const words = Array.from({ length: WORDS }, () => `w${Math.floor(50_000 ** random()).toString(36)}`)
    return page(links, { text: words.join(' ') })
  }
}

/** Each host is a server of its own on loopback. */
export function simulateWeb(options: WebOptions): Promise<SimulatedHost[]> {
  return Promise.all(
    Array.from({ length: options.hosts }, async (_, number) => {
      const host = new SimulatedHost(number, options)
      host.url = (await serveSite(new Proxy({}, { get: () => host.handle }))).url
      return host
    }),
  )
}

export const honestUrls = (web: SimulatedHost[]): string[] =>
  web.flatMap((host) => Array.from(host.served, (_, index) => host.url + host.pathOf(index).slice(1)))

/** How many honest pages have been served at least `times` times. */
export const countServed = (web: SimulatedHost[], times = 1): number =>
  web.reduce((sum, { served }) => sum + served.filter((count) => count >= times).length, 0)
