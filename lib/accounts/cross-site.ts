import type { IncomingHttpHeaders } from 'node:http'

/**
 * Whether a browser sent this request for a page of another origin. Another port or subdomain
 * counts: SameSite cookies would let those through, and a crawled intranet site often is one.
 */
export function isCrossSite(headers: IncomingHttpHeaders, host: string): boolean {
  const site = headers['sec-fetch-site']
  if (site !== undefined) return site !== 'same-origin' && site !== 'none'
  // Over plain HTTP, browsers send Sec-Fetch-Site to localhost only, but Origin to everyone.
  if (headers.origin === undefined) return false
  return !URL.canParse(headers.origin) || new URL(headers.origin).host !== host.toLowerCase()
}
