import { isIP } from 'node:net'
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici'
import { AddressGuard, type Resolver, systemResolver } from './address-guard.ts'
import { ACCEPT_ENCODING, readBody, tooLarge } from './body.ts'
import { FetchError } from './reasons.ts'
import { isLoopback } from './url.ts'

/** A whole response may take four times the longest silence, which ends a body that only trickles. */
const TOTAL_FACTOR = 4
/** An unwanted body up to this size is read, which keeps its connection alive. */
const DRAINED_BYTES = 128 * 1024
const REDIRECT_STATUSES = [301, 302, 303, 307, 308]
/** undici reads these itself, and NO_PROXY. */
const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy']
const TLS_CODE = /CERT|SSL|TLS|UNABLE_TO_VERIFY|EPROTO$/

export interface FetcherOptions {
  userAgent(): string
  /** Whether a host may have a private address. */
  trusts(host: string): boolean
  resolve?: Resolver
  /** The longest wait for a connection, for the first byte, and between two bytes. */
  silenceMs: number
}

export interface FetchRequest {
  url: string
  method?: string
  headers?: Record<string, string>
  body?: Uint8Array | string
  /** How large a body is wanted, given the response's status and type; 0 for none. */
  maxBytes(status: number, contentType: string | undefined): number
  signal?: AbortSignal
}

export interface Fetched {
  status: number
  headers: Record<string, string | string[] | undefined>
  /** How long the headers took to arrive. */
  ms: number
  /** Decompressed. Missing if it was not wanted. */
  bytes?: Buffer
}

/** The last value of a header that should have only one. */
export function header({ headers }: Pick<Fetched, 'headers'>, name: string): string | undefined {
  const value = headers[name]
  return Array.isArray(value) ? value.at(-1) : value
}

/** Where a response redirects to, as an absolute web address. */
export function redirectOf(fetched: Fetched, url: string): string | undefined {
  const location = header(fetched, 'location')
  if (location === undefined || !REDIRECT_STATUSES.includes(fetched.status)) return undefined
  // A header arrives as one character for each byte. Escaping those keeps them, in whatever encoding they are.
  const escaped = location.replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  )
  const target = URL.parse(escaped, url)
  return target && /^https?:$/.test(target.protocol)
    ? target.origin + target.pathname + target.search
    : undefined
}

/** Makes single HTTP requests, with keep-alive, verified TLS and the address guard. Follows no redirect. */
export class Fetcher {
  readonly #options: FetcherOptions
  readonly #guard: AddressGuard
  readonly #proxied: boolean
  // Apart, so that a connection made for a seed is never reused for a stranger.
  readonly #agents: Record<'loopback' | 'trusted' | 'guarded', Dispatcher>

  constructor(options: FetcherOptions) {
    this.#options = options
    this.#guard = new AddressGuard(options.resolve ?? systemResolver)
    this.#proxied = PROXY_VARIABLES.some((name) => process.env[name])
    this.#agents = {
      loopback: this.#agent(true, false),
      trusted: this.#agent(true, this.#proxied),
      guarded: this.#agent(false, this.#proxied),
    }
  }

  #agent(allowPrivate: boolean, proxied: boolean): Dispatcher {
    const timeout = this.#options.silenceMs
    const connect = { timeout, lookup: this.#guard.lookup(allowPrivate), autoSelectFamily: true }
    const options = { connect, headersTimeout: timeout, bodyTimeout: timeout, maxHeaderSize: 64 * 1024 }
    if (!proxied) return new Agent(options)
    return new EnvHttpProxyAgent({ ...options, proxyTunnel: false })
  }

  /** Throws FetchError if there is no response, or if its body is too large. */
  async fetch(request: FetchRequest): Promise<Fetched> {
    const abort = new AbortController()
    const stop = (): void => abort.abort(request.signal?.reason)
    const deadline = setTimeout(
      () => abort.abort(new FetchError('timeout')),
      TOTAL_FACTOR * this.#options.silenceMs,
    )
    request.signal?.addEventListener('abort', stop)
    try {
      return await this.#exchange(request, abort.signal)
    } catch (error) {
      throw abort.signal.aborted ? abort.signal.reason : explain(error as NodeJS.ErrnoException)
    } finally {
      clearTimeout(deadline)
      request.signal?.removeEventListener('abort', stop)
    }
  }

  async #exchange(request: FetchRequest, signal: AbortSignal): Promise<Fetched> {
    const url = new URL(request.url)
    const agent = await this.#agentFor(url)
    const startedAt = Date.now()
    const { statusCode, headers, body } = await agent.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: request.method ?? 'GET',
      headers: {
        accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
        ...request.headers,
        'accept-encoding': ACCEPT_ENCODING,
        'user-agent': this.#options.userAgent(),
      },
      body: request.body,
      signal,
    })
    const fetched = { status: statusCode, headers, ms: Date.now() - startedAt }
    const maxBytes = request.maxBytes(statusCode, header(fetched, 'content-type'))
    if (maxBytes === 0 || Number(header(fetched, 'content-length')) > maxBytes) {
      await body.dump({ limit: DRAINED_BYTES })
      if (maxBytes === 0) return fetched
      throw tooLarge(maxBytes)
    }
    return { ...fetched, bytes: await readBody(body, header(fetched, 'content-encoding'), maxBytes) }
  }

  async #agentFor({ host, hostname }: URL): Promise<Dispatcher> {
    if (this.#options.trusts(host)) return isLoopback(host) ? this.#agents.loopback : this.#agents.trusted
    // A socket looks up neither an IP literal nor a name that it hands to a proxy, so these are checked here.
    if (this.#proxied || hostname.startsWith('[') || isIP(hostname))
      await this.#guard.addresses(hostname, false)
    return this.#agents.guarded
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#agents).map((agent) => agent.destroy()))
  }
}

function explain(error: NodeJS.ErrnoException): FetchError {
  if (error instanceof FetchError) return error
  const code = String(error.code ?? error.name)
  if (/TIMEOUT|TIMEDOUT/.test(code)) return new FetchError('timeout')
  if (TLS_CODE.test(code)) return new FetchError('tls', `The secure connection failed (${code}).`)
  return new FetchError('connection', `The connection failed (${code}).`)
}
