import type { Page } from '../extract/page.ts'
import { siteOf } from './scope.ts'
import { hash53, hostOf, pathOf, readableUrl } from './url.ts'

/**
 * Equal for exact duplicates on one site, and for a page that has not changed. A counter in its margins is
 * no change. A copy on another site stays in the index, where `site:` can find it; results fold the two.
 */
export function digestOf(url: string, page: Omit<Page, 'links'>): number {
  const { title, text, description, comments, aside, noarchive, nosnippet } = page
  return hash53(
    [siteOf(url), noarchive, nosnippet, title, description, comments, aside.replace(/\d+/g, ''), text].join(
      '\0',
    ),
  )
}

/** A page that differs from all others does so early; a trap's pages are short. */
const GIST_CHARACTERS = 16_384
const UNIT_LETTERS = 2
const FNV_OFFSET = 0x811c9dc5 | 0
const FNV_PRIME = 0x01000193

const CALENDAR_WORDS = wordsOf(`january february march april may june july august september october november
  december jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday
  sunday mon tue wed thu fri sat sun 〇一二三四五六七八九十日天`)

/**
 * A hash of what a page says once numbers, dates and echoes of its own address are left out.
 * The pages of an empty calendar, or of a list that is sorted by a parameter it ignores, share one.
 */
export function gistOf(url: string, { title, text, links }: Page): number {
  const echoes = wordsOf(readableUrl(pathOf(url)))
  // A sum ignores order, so the same list sorted another way is nothing new either.
  let sum = 0
  const add = (word: number): void => {
    if (!CALENDAR_WORDS.has(word) && !echoes.has(word)) sum = (sum + Math.imul(word, word >> 15)) | 0
  }
  forEachWord(title, add)
  forEachWord(text, add)
  for (const link of links) forEachWord(link.text, add)
  return hash53(`${hostOf(url)} ${sum}`)
}

function wordsOf(text: string): Set<number> {
  const words = new Set<number>()
  forEachWord(text, (word) => words.add(word))
  return words
}

/**
 * Hashes each run of ASCII letters and digits that is not a number, and each other character alone.
 * A number may have a unit or the marks of a time in it, as `12ms`, `3rd` and `05T09` do.
 */
function forEachWord(text: string, visit: (word: number) => void): void {
  const end = Math.min(text.length, GIST_CHARACTERS)
  let word = FNV_OFFSET
  let letters = 0
  let startsWithDigit = false
  for (let at = 0; at <= end; at++) {
    const code = at < end ? text.charCodeAt(at) : 0
    const isLetter = (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a
    if (isLetter || (code >= 0x30 && code <= 0x39)) {
      word = Math.imul(word ^ (code | 0x20), FNV_PRIME)
      if (isLetter) letters++
      else if (letters === 0) startsWithDigit = true
      continue
    }
    if (letters > (startsWithDigit ? UNIT_LETTERS : 0)) visit(word)
    if (code > 0x7f) visit(Math.imul(FNV_OFFSET ^ code, FNV_PRIME))
    word = FNV_OFFSET
    letters = 0
    startsWithDigit = false
  }
}
