import { createHmac } from 'node:crypto'
import ipaddr from 'ipaddr.js'

export const LOOPBACK = 'loopback'

/** Where a request comes from: an IPv4 address, or the /64 that one IPv6 subscriber is given whole. */
export function networkOf(ip = ''): string {
  // Some proxies forward the client's port too, which would make a new visitor of each connection.
  const bare = ip.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
  if (!ipaddr.isValid(bare)) return 'unknown'
  const address = ipaddr.process(bare)
  if (address.range() === 'loopback') return LOOPBACK
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString()
}

/**
 * All that the log keeps of a visitor: 15 bits of a keyed hash of the network and the query.
 * That counts a query's visitors (a collision only undercounts), but it differs from query to query,
 * so nobody's searches can be strung together, and 131,072 IPv4 addresses share each value.
 * Cookies and user agents play no part, as one person could change those five times.
 */
export function visitorTag(key: string, network: string, query: string): number {
  return createHmac('sha256', key).update(`${network} ${query}`).digest().readUInt16BE() >> 1
}
