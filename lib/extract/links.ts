import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
import { MAX_ANCHOR_TEXT, MAX_LINKS, MAX_URL_LENGTH } from './limits.ts'
import type { Link } from './page.ts'
import { detach, tidy } from './strings.ts'

/** The URL standard's special-query percent-encode set, less the controls. */
const ESCAPED_IN_QUERY = ' "#\'<>'
const QUERIES_IN_UTF8 = /^(?:utf-|replacement)/
const NOT_ASCII = /[\x80-\uffff]/

/** A link as the page wrote it. */
export interface Reference extends Omit<Link, 'url'> {
  href: string
}

export type Resolve = (href: string) => string | undefined

/** Resolves addresses as a browser does: the path in UTF-8, the query in the page's own encoding. */
export function resolver(pageUrl: string, baseHref: string | undefined, encoding: string): Resolve {
  const declared = baseHref === undefined ? null : URL.parse(baseHref, pageUrl)
  const base = declared && /^https?:$/.test(declared.protocol) ? declared.href : pageUrl
  const isLegacy = !QUERIES_IN_UTF8.test(encoding)
  return (href) => {
    if (href.length > MAX_URL_LENGTH) return undefined
    const address = withoutFragment(href)
    const url = URL.parse(isLegacy ? encodeQuery(address, encoding) : address, base)?.href
    return url?.startsWith('http://') || url?.startsWith('https://') ? url : undefined
  }
}

export function withoutFragment(href: string): string {
  const hash = href.indexOf('#')
  // A space at the very end of an address would be dropped.
  return hash < 0 ? href : href.slice(0, hash).replace(/ $/, '%20')
}

function encodeQuery(href: string, encoding: string): string {
  const start = href.indexOf('?') + 1
  if (start === 0 || !NOT_ASCII.test(href)) return href
  const query = href.slice(start).replace(/[\t\n\r]/g, '')
  return href.slice(0, start) + percentEncodeAfterEncoding(encoding, query.trimEnd(), ESCAPED_IN_QUERY)
}

/** One link for each URL, with the first text given for it. It is `nofollow` only if every mention is. */
export function resolveLinks(references: readonly Reference[], resolve: Resolve): Link[] {
  const byUrl = new Map<string, Link>()
  // Pages repeat their links, and parsing a URL costs far more than looking it up.
  const byHref = new Map<string, Link | null>()
  for (const { href, text, nofollow, kind } of references) {
    const address = withoutFragment(href)
    let link = byHref.get(address)
    if (link === undefined) {
      if (byUrl.size === MAX_LINKS) break
      const url = resolve(address)
      link = url ? (byUrl.get(url) ?? { url, text: '', nofollow, kind }) : null
      byHref.set(address, link)
      if (link) byUrl.set(link.url, link)
    }
    if (!link) continue
    link.nofollow &&= nofollow
    if (!link.text && text) link.text = detach(tidy(text), MAX_ANCHOR_TEXT)
  }
  return [...byUrl.values()]
}
