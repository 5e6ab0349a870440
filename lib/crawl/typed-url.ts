import { isIP } from 'node:net'
import { MAX_URL_LENGTH, normalizeUrl } from './url.ts'

/** Something an operator gave that cannot be used. The message says why. */
export class InvalidSeedError extends Error {
  /** What the API answers with. */
  readonly statusCode = 400
}

const INVISIBLE = /[\u200b-\u200f\u2060\ufeff]/g
const WRAPPING = /^["'“‘<《]+|["'”’>》，。；、]+$/g
/** Only a pair is dropped, since a path may end in a bracket of its own. */
const BRACKETED = /^[(（[【](?![\da-f]*:)(.*)[)）\]】]$/is
const SCHEME = /^(?:(https?)\s*(?::\s*[/\\]*|\/\/)|\/\/)\s*/i
const OTHER_SCHEME = /^[a-z][a-z+.-]*:(?!\d+(?:[/?#]|$))/i

/**
 * Reads a web address as people type it: without a scheme, with stray spaces, in full-width characters,
 * or with a Chinese domain name. A bare name gets `scheme`, and the site may redirect from there.
 */
export function parseTypedUrl(typed: string, scheme: 'http' | 'https' = 'http'): string {
  const text = foldStart(typed.replace(INVISIBLE, '').trim().replace(WRAPPING, '').replace(BRACKETED, '$1'))
  const refuse = (why: string): never => {
    throw new InvalidSeedError(`"${text.replace(/[^/]*@/, '…@').slice(0, 100)}" ${why}.`)
  }
  const given = SCHEME.exec(text)
  if (!given && OTHER_SCHEME.test(text) && !text.includes('@')) refuse('is not an http or https address')
  const rest = text.slice(given?.[0].length)
  const [authority] = rest.split(/[/?#\\]/, 1)
  const host = authority
    .trim()
    .replace(/\s*([.:])\s*/g, '$1')
    .replace(/\.(?=:|$)/, '')
  if (host.includes('@')) refuse('holds a user name: give credentials apart from the address')
  if (!given && !looksLikeHost(host)) refuse('is not a web address')
  const protocol = given?.[1] ?? (host.endsWith(':443') ? 'https' : scheme)
  const url = host && normalizeUrl(`${protocol}://${host}${rest.slice(authority.length)}`)
  if (!url) return refuse('is not a web address')
  return url.length > MAX_URL_LENGTH ? refuse(`is longer than ${MAX_URL_LENGTH} characters`) : url
}

/** Folds full-width characters up to the end of the host. In a path they may be meant. */
function foldStart(text: string): string {
  return text.replace(/^(?:[^/／]*[/／]{2})?[^/／]*[/／]?/, (start) =>
    start.normalize('NFKC').replaceAll('。', '.'),
  )
}

/** The URL parser would also take `hello` and `3.14` for hosts. */
function looksLikeHost(host: string): boolean {
  const name = host.replace(/:\d+$/, '')
  if (isIP(name.replace(/^\[|\]$/g, '')) || /^localhost$/i.test(name)) return true
  return /\.\p{L}[\p{L}\d-]+$/u.test(name) || (name !== host && /^[a-z][\w-]*$/i.test(name))
}
