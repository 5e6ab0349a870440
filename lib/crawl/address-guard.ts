import type { LookupAddress } from 'node:dns'
import { lookup } from 'node:dns/promises'
import { isIP, type LookupFunction } from 'node:net'
import ipaddr from 'ipaddr.js'
import { LRUCache } from 'lru-cache'
import { FetchError } from './reasons.ts'

export type Resolver = (hostname: string) => Promise<LookupAddress[]>

/** The system's resolver does not tell an answer's lifetime; five minutes is a common one. */
const DNS_CACHE = { max: 10_000, ttl: 300_000 }
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96')

/** Names under `localhost` mean this machine (RFC 6761), though not every system's resolver knows it. */
export const systemResolver: Resolver = (hostname) =>
  lookup(hostname.endsWith('.localhost') ? 'localhost' : hostname, { all: true })

/** Whether an address is on the open internet: not private, loopback, link-local or otherwise reserved. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address)
  const translated = parsed.kind() === 'ipv6' && parsed.match(NAT64)
  return (translated ? ipaddr.fromByteArray(parsed.toByteArray().slice(12)) : parsed).range() === 'unicast'
}

/** Resolves host names through a cache, and refuses private addresses where it is told to. */
export class AddressGuard {
  readonly #cache: LRUCache<string, LookupAddress[]>

  constructor(resolve: Resolver) {
    this.#cache = new LRUCache({
      ...DNS_CACHE,
      ignoreFetchAbort: true,
      fetchMethod: (hostname) =>
        resolve(hostname).catch((error: NodeJS.ErrnoException) => {
          throw new FetchError('dns', `${hostname} does not resolve (${error.code ?? error.message}).`)
        }),
    })
  }

  async addresses(hostname: string, allowPrivate: boolean): Promise<LookupAddress[]> {
    const literal = hostname.replace(/^\[|\]$/g, '')
    const family = isIP(literal)
    const all = family ? [{ address: literal, family }] : await this.#cache.forceFetch(hostname)
    const allowed = allowPrivate ? all : all.filter(({ address }) => isPublicAddress(address))
    if (allowed.length > 0) return allowed
    throw new FetchError(
      'private-address',
      `${hostname} has a private address. Add it as a seed to crawl it.`,
    )
  }

  /** For a socket, so that the address that was checked is the one connected to. */
  lookup(allowPrivate: boolean): LookupFunction {
    return (hostname, options, done) => {
      this.addresses(hostname, allowPrivate).then(
        (found) => (options.all ? done(null, found) : done(null, found[0].address, found[0].family)),
        (error) => done(error, []),
      )
    }
  }
}
