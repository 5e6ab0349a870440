import type { Highlight } from '../search/types.ts'
import type { Language } from './language.ts'

/** Controls but tab and line feed, what XML forbids, and the marks that reverse the text around them. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu

/** The text with a space for each unprintable character, so that highlight offsets still hold. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, ' ')
}

/** The address if a link may lead there: imported pages can have any, `javascript:` included. */
export function linkable(url: string): string | undefined {
  const parsed = URL.parse(url)
  return parsed?.protocol === 'http:' || parsed?.protocol === 'https:' ? parsed.href : undefined
}

/** An address as people read it: the host apart, and escaped Chinese spelled out. */
export function readableAddress(url: string): { host: string; path: string } {
  const parsed = URL.parse(url)
  if (!parsed?.host) return { host: '', path: readableUrl(url) }
  const path = readableUrl(parsed.pathname + parsed.search)
  return { host: parsed.host, path: path === '/' ? '' : path }
}

/** An address, or a part of one, with its escapes spelled out. */
export function readableUrl(url: string): string {
  try {
    return printable(decodeURI(url))
  } catch {
    // Escaped in a legacy charset, such as GBK.
    return printable(url)
  }
}

export interface Run {
  start: number
  text: string
  marked: boolean
}

/** Cuts printable text at the edges of its highlights. */
export function runsOf(text: string, highlights: readonly Highlight[]): Run[] {
  const shown = printable(text)
  const edges = [0, ...highlights.flat(), shown.length]
  return edges
    .slice(1)
    .map((end, index) => ({
      start: edges[index],
      text: shown.slice(edges[index], end),
      marked: index % 2 === 1,
    }))
    .filter((run) => run.text !== '')
}

const DATE_FORMATS = {
  zh: new Intl.DateTimeFormat('zh-CN', { dateStyle: 'long', timeZone: 'UTC' }),
  en: new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeZone: 'UTC' }),
}

export function formatDate(date: string | number, language: Language): string {
  return DATE_FORMATS[language].format(new Date(date))
}
