import { unescape as decodePercents } from 'node:querystring'
import { fold } from '../text/fold.ts'

/** Filters see this much of an address. */
const MAX_ADDRESS_LENGTH = 2048

/** A URL as `site:` and `inurl:` see it. */
export interface Address {
  /** With its port; empty for what is no URL. */
  host: string
  /** The path and the query, decoded and folded. */
  path: string
}

export const readablePath = (path: string): string =>
  fold(decodePercents(path).slice(0, MAX_ADDRESS_LENGTH)).replaceAll('\n', ' ')

export function addressOf(url: string): Address {
  const parsed = URL.parse(url)
  return { host: parsed?.host ?? '', path: readablePath(parsed ? parsed.pathname + parsed.search : url) }
}

const HOME_PAGE = /^\/(?:(?:index|default)\.\w+)?$/
const FILE_ENDING_AND_QUERY = /(?:\.\w{1,5})?(?:\?.*)?$/
const MEANINGFUL = /[a-z]{3,}|[^\p{ASCII}]+/gu

/**
 * The words by which a URL describes its page: those of the path, or for a home page the site's name.
 * Numbers and short codes are left out, as they would make pages match by accident.
 */
export function wordsOfAddress({ host, path }: Address): string {
  if (host === '') return ''
  const name = HOME_PAGE.test(path)
    ? host.replace(/^www\.|\.[^.]*$/g, '')
    : path.replace(FILE_ENDING_AND_QUERY, '')
  return name.match(MEANINGFUL)?.join(' ') ?? ''
}
