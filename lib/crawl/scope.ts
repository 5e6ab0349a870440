import { getDomain } from 'tldts'
import type { Seed, SeedScope } from './seed.ts'
import { hostOf, pathOf, readableUrl, withoutPort, withoutWww } from './url.ts'

/** Enough for http to https, to `www.` and to a start page, over several moves of a site. */
const MAX_LANDINGS = 10

/** Last segments that stand for the folder above them: its start page, or a list of its pages. */
const STANDS_FOR_PARENT = /(?<=\/)(?:index|default|(?:feed|rss|atom|sitemap)\/?)$/i

/** The folder that a start address stands for. A last segment with no extension is taken for a folder. */
function folderOf(url: string): string {
  const path = pathOf(url).split('?', 1)[0].replace(STANDS_FOR_PARENT, '')
  const folder = path.slice(0, path.lastIndexOf('/') + 1)
  return folder === path || /\.[a-z]\w*$/i.test(path.slice(folder.length)) ? folder : `${path}/`
}

export function siteOf(url: string): string {
  return withoutWww(hostOf(url))
}

export function startsOf(seed: SeedScope): string[] {
  return [seed.url, ...seed.landings]
}

/** A scope as people would write it, such as `example.org/docs/` or `*.example.org`. */
export function describeScope({ url, scope }: SeedScope): string {
  if (scope === 'path') return siteOf(url) + readableUrl(folderOf(url))
  return scope === 'domain' ? `*.${siteOf(url)}` : `${siteOf(url)}/`
}

/** Whether a seed's scope takes in any of a site, which is a host less its `www.`. */
export function reachesSite(seed: SeedScope, site: string): boolean {
  return startsOf(seed).some((start) => startReaches(seed, start, site))
}

function startReaches({ scope }: SeedScope, start: string, site: string): boolean {
  return site === siteOf(start) || (scope === 'domain' && site.endsWith(`.${siteOf(start)}`))
}

/** Whether a URL lies in a seed's area, whatever its patterns say. The scheme and `www.` do not matter. */
export function inArea(url: string, seed: SeedScope): boolean {
  const site = siteOf(url)
  return startsOf(seed).some(
    (start) => startReaches(seed, start, site) && (seed.scope !== 'path' || inFolder(url, folderOf(start))),
  )
}

function inFolder(url: string, folder: string): boolean {
  return `${pathOf(url).split('?', 1)[0]}/`.startsWith(folder)
}

/** Whether a URL contains a pattern, in which `*` stands for any text and a final `$` for the end. */
export function matchesPattern(url: string, pattern: string): boolean {
  const anchored = pattern.endsWith('$')
  const parts = (anchored ? pattern.slice(0, -1) : pattern).split('*')
  const ending = anchored ? (parts.pop() ?? '') : ''
  let from = 0
  for (const part of parts) {
    const at = url.indexOf(part, from)
    if (at < 0) return false
    from = at + part.length
  }
  return url.endsWith(ending) && url.length - ending.length >= from
}

function passesPatterns(url: string, { include, exclude }: SeedScope): boolean {
  if (include.length + exclude.length === 0) return true
  const readable = readableUrl(url)
  const matches = (pattern: string): boolean =>
    matchesPattern(url, pattern) || matchesPattern(readable, pattern)
  return (include.length === 0 || include.some(matches)) && !exclude.some(matches)
}

/** Whether a seed covers a URL that lies `hops` links beyond the seed's area. */
export function inScope(url: string, seed: SeedScope, hops = Number.POSITIVE_INFINITY): boolean {
  if (url === seed.url || seed.landings.includes(url)) return true
  return (inArea(url, seed) || (seed.scope === 'outward' && hops <= seed.depth)) && passesPatterns(url, seed)
}

/**
 * Whether a seed's scope follows a redirect: one from its start address, to its own domain or for good.
 * A temporary redirect to a stranger is more often a login or a maintenance page than the site.
 */
export function followsRedirect(seed: SeedScope, from: string, to: string, permanent: boolean): boolean {
  const starts = startsOf(seed)
  if (!starts.includes(from) || starts.includes(to) || seed.landings.length >= MAX_LANDINGS) return false
  return permanent || domainOf(from) === domainOf(to)
}

function domainOf(url: string): string {
  const name = withoutPort(siteOf(url))
  return getDomain(name, { allowPrivateDomains: true }) ?? name
}

/** Whether a host is the one that the operator named: it, its `www.` twin, or its https address. */
export function isOwnHost(seed: SeedScope, host: string): boolean {
  const site = withoutWww(host)
  if (site === siteOf(seed.url)) return true
  return (
    seed.url.startsWith('http:') &&
    withoutPort(site) === withoutPort(siteOf(seed.url)) &&
    seed.landings.some((landing) => landing.startsWith('https:') && siteOf(landing) === site)
  )
}

/** A seed's headers go to its own host only, and never in the clear if the seed is https. */
export function headersFor(url: string, seed: Seed): Record<string, string> {
  const downgraded = seed.url.startsWith('https:') && !url.startsWith('https:')
  return isOwnHost(seed, hostOf(url)) && !downgraded ? seed.headers : {}
}

/** Greater for the narrower of two seeds that cover a URL. */
export function specificity(url: string, seed: SeedScope): number {
  if (url === seed.url) return Number.MAX_SAFE_INTEGER
  if (seed.scope === 'domain') return -1 / siteOf(seed.url).length
  return seed.scope === 'path' ? folderOf(seed.url).length : 1
}

/** Whether an edit can bring into scope a URL that was not. */
export function mayWiden(old: SeedScope, next: SeedScope): boolean {
  const further = next.scope === 'outward' && next.depth > old.depth
  const otherArea =
    next.scope !== old.scope && next.scope !== 'path' && !(next.scope === 'host' && old.scope !== 'path')
  const includesMore =
    old.include.length > 0 &&
    (next.include.length === 0 || next.include.some((pattern) => !old.include.includes(pattern)))
  return (
    further || otherArea || includesMore || old.exclude.some((pattern) => !next.exclude.includes(pattern))
  )
}
