import { isIP } from 'node:net'
import { LRUCache } from 'lru-cache'
import { type Dispatcher, EnvHttpProxyAgent, Pool } from 'undici'
import { AddressGuard, type Resolver, systemResolver } from './address-guard.ts'
import { ACCEPT_ENCODING, unpackBody } from './body.ts'
import { exchange, type Fetched, header, type Limits } from './exchange.ts'
import { FetchError } from './reasons.ts'
import { escapeRawBytes, isLoopback } from './url.ts'

/** A whole response may take four times the longest silence, which ends a body that only trickles. */
const TOTAL_FACTOR = 4
/** Twice the hosts that a worker crawls at once. */
const MAX_POOLS = 512
const REDIRECT_STATUSES = [301, 302, 303, 307, 308]
/** undici reads these itself, and NO_PROXY. */
const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy']
const TLS_CODE = /CERT|SSL|TLS|UNABLE_TO_VERIFY|EPROTO$/

export interface FetcherOptions {
  userAgent(): string
  resolve?: Resolver
  /** The longest wait for a connection, for the first byte, and between two bytes. */
  silenceMs: number
}

export interface FetchRequest extends Limits {
  url: string
  /** Whether its host may have a private address. */
  trusted?: boolean
  method?: string
  headers?: Record<string, string>
  body?: Uint8Array | string
}

/** Where a response redirects to, as an absolute web address. */
export function redirectOf(fetched: Fetched, url: string): string | undefined {
  const location = header(fetched, 'location')
  if (location === undefined || !REDIRECT_STATUSES.includes(fetched.status)) return undefined
  const target = URL.parse(escapeRawBytes(location), url)
  return target && /^https?:$/.test(target.protocol)
    ? target.origin + target.pathname + target.search
    : undefined
}

/** Makes single HTTP requests, with keep-alive, verified TLS and the address guard. Follows no redirect. */
export class Fetcher {
  readonly #options: FetcherOptions
  readonly #guard: AddressGuard
  readonly #proxied = PROXY_VARIABLES.some((name) => process.env[name])
  // undici's Agent would keep these, but once a server has closed a connection it can drop each new pool
  // in turn, and keep-alive with it. Trust is in the key: a seed's connection never serves a stranger.
  readonly #pools = new LRUCache<string, Dispatcher>({
    max: MAX_POOLS,
    dispose: (pool) => void pool.close().catch(() => {}),
  })

  constructor(options: FetcherOptions) {
    this.#options = options
    this.#guard = new AddressGuard(options.resolve ?? systemResolver)
  }

  /** Throws FetchError if there is no response, or if its body is too large. The body comes decompressed. */
  async fetch(request: FetchRequest): Promise<Fetched> {
    const { trusted = false, method = 'GET', body, signal } = request
    const { userAgent, silenceMs } = this.#options
    const url = new URL(request.url)
    const { origin, hostname } = url
    // A socket looks up neither an IP literal nor a name that it hands to a proxy, so these are checked here.
    if (!trusted && (this.#proxied || hostname.startsWith('[') || isIP(hostname)))
      await this.#guard.addresses(hostname, false)
    const headers = {
      accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
      ...request.headers,
      'accept-encoding': ACCEPT_ENCODING,
      'user-agent': userAgent(),
    }
    try {
      const sent = { origin, path: url.pathname + url.search, method, headers, body }
      const fetched = await exchange(this.#pool(url, trusted), sent, request, TOTAL_FACTOR * silenceMs)
      const encoding = header(fetched, 'content-encoding')
      if (!encoding || !fetched.bytes?.length) return fetched
      const maxBytes = request.maxBytes(fetched.status, header(fetched, 'content-type'))
      return { ...fetched, bytes: await unpackBody(fetched.bytes, encoding, maxBytes) }
    } catch (error) {
      throw signal?.aborted ? signal.reason : explain(error as NodeJS.ErrnoException)
    }
  }

  #pool({ origin, host }: URL, trusted: boolean): Dispatcher {
    const key = `${trusted} ${origin}`
    const open = this.#pools.get(key)
    if (open) return open
    const timeout = this.#options.silenceMs
    const connect = { timeout, lookup: this.#guard.lookup(trusted), autoSelectFamily: true }
    const options = { connect, headersTimeout: timeout, bodyTimeout: timeout, maxHeaderSize: 64 * 1024 }
    const pool =
      this.#proxied && !isLoopback(host)
        ? new EnvHttpProxyAgent({ ...options, proxyTunnel: false })
        : new Pool(origin, options)
    this.#pools.set(key, pool)
    return pool
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.destroy()))
  }
}

function explain(error: NodeJS.ErrnoException): FetchError {
  if (error instanceof FetchError) return error
  const code = String(error.code ?? error.name)
  if (/TIMEOUT|TIMEDOUT/.test(code)) return new FetchError('timeout')
  if (TLS_CODE.test(code)) return new FetchError('tls', `The secure connection failed (${code}).`)
  return new FetchError('connection', `The connection failed (${code}).`)
}
