import { hash } from 'node:crypto'

/** Longer addresses are refused by most servers and proxies, and in practice come only from traps. */
export const MAX_URL_LENGTH = 2048

const TRACKING_PARAMETER =
  /^(?:utm_\w+|gclid|gbraid|wbraid|dclid|fbclid|msclkid|yclid|igshid|mc_cid|mc_eid|_ga|_gl|spm|spm_id_from|bd_vid|hmsr|hmpl|hmcu|hmkw|hmci|isappinstalled)(?:=|$)/i
const SESSION_PARAMETER = /^(?:jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=/i
/** `sid` also names sections and subjects, so these count only with a value that looks random. */
const LIKELY_SESSION_PARAMETER = /^(?:sid|sessid|sessionid|session_id)=(?=.*[a-z])(?=.*\d)[\da-z]{24,}$/i
const SESSION_IN_PATH = /;(?:jsessionid|phpsessid|sessionid)=[^/;]*|\/\((?:[A-Z]\(\w{16,}\))+\)(?=\/)/gi
const UNRESERVED = /[\w.~-]/

/**
 * The one spelling under which a URL is stored and requested, or undefined if it is not a web address.
 * It changes only what cannot change the page: parameter order, a trailing slash and `%2F` all stay.
 */
export function normalizeUrl(input: string, base?: string): string | undefined {
  const url = URL.parse(input, base)
  if (url === null || (url.protocol !== 'http:' && url.protocol !== 'https:')) return undefined
  const path = tidyEscapes(url.pathname.replace(SESSION_IN_PATH, ''))
  return url.origin + path + tidyQuery(url.search)
}

function tidyEscapes(text: string): string {
  // After a stray percent sign, decoding could form an escape that was not there.
  if (!text.includes('%') || /%(?![\da-f]{2})/i.test(text)) return text
  return text.replace(/%[\da-f]{2}/gi, (code) => {
    const character = String.fromCharCode(Number.parseInt(code.slice(1), 16))
    return UNRESERVED.test(character) ? character : code.toUpperCase()
  })
}

function tidyQuery(search: string): string {
  if (search === '') return ''
  const kept = new Set(tidyEscapes(search.slice(1)).split('&').filter(selectsContent))
  return kept.size === 0 ? '' : `?${[...kept].join('&')}`
}

function selectsContent(parameter: string): boolean {
  return (
    parameter !== '' &&
    !TRACKING_PARAMETER.test(parameter) &&
    !SESSION_PARAMETER.test(parameter) &&
    !LIKELY_SESSION_PARAMETER.test(parameter)
  )
}

/** A 53-bit hash, which a JavaScript number holds exactly. Ten million keys collide with odds of 1 in 180. */
export function hash53(text: string): number {
  const hex = hash('sha1', text)
  return Number.parseInt(hex.slice(0, 13), 16) * 2 + (Number.parseInt(hex[13], 16) & 1)
}

/** The id of a normalised URL. A link is stored by it, with no look-up. */
export function urlId(url: string): number {
  return hash53(url)
}

/** The host of a normalised URL, with its port unless that is the default. */
export function hostOf(url: string): string {
  const start = url.indexOf('//') + 2
  return url.slice(start, url.indexOf('/', start))
}

export function hostId(host: string): number {
  return hash53(host)
}

/** The scheme and host of a normalised URL. */
export function originOf(url: string): string {
  return url.slice(0, url.indexOf('/', url.indexOf('//') + 2))
}

/** The path and query of a normalised URL. */
export function pathOf(url: string): string {
  return url.slice(originOf(url).length)
}

export function withOtherScheme(url: string): string {
  return url.startsWith('https:') ? `http${url.slice(5)}` : `https${url.slice(4)}`
}

export function withoutPort(host: string): string {
  return host.replace(/:\d+$/, '')
}

/** `www.example.org` and `example.org` are one site. */
export function withoutWww(host: string): string {
  return host.startsWith('www.') ? host.slice(4) : host
}

export function isLoopback(host: string): boolean {
  return /^(?:127(?:\.\d+){3}|\[::1\]|(?:.+\.)?localhost)$/.test(withoutPort(host))
}

/** An address in an HTTP head arrives as one character for each byte. This keeps the bytes, in any encoding. */
export function escapeRawBytes(address: string): string {
  return address.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`)
}

/** A URL with its escapes read as UTF-8, as an address bar shows it. */
export function readableUrl(url: string): string {
  try {
    return decodeURI(url)
  } catch {
    return url
  }
}

const MEDIA_OR_BINARY =
  /^[^?]*\.(?:jpe?g|png|gif|webp|avif|bmp|ico|svgz?|tiff?|psd|css|woff2?|ttf|otf|eot|mp[34]|m4[av]|avi|mov|mkv|flv|wmv|webm|og[gv]|wav|flac|rmvb|swf|zip|rar|7z|tar|tgz|bz2|xz|zst|exe|msi|dmg|iso|apk|deb|rpm|jar|bin|dll|wasm)(?:\?|$)/i

/** Whether its extension alone shows that a URL holds no text, so that it is not worth a request. */
export function namesBinaryFile(url: string): boolean {
  return MEDIA_OR_BINARY.test(pathOf(url))
}
