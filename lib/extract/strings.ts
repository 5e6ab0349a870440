// A single space is left alone, so that most lines need no copy.
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what it removes
const UNTIDY_SPACE = /[\0- \xa0\u3000]{2,}|[\0-\x1f\xa0\u3000]/g
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const UNTIDY = /[\0-\x1f\xa0\xad\u200b\u3000\ufeff]| {2}/
const INVISIBLE = /[\xad\u200b\ufeff]/g
/** A Han, kana or hangul character says about as much as this many Latin letters. */
const WIDE_CHARACTER_WEIGHT = 3
const FIRST_WIDE_CHARACTER = 0x2e80
const WIDE_CHARACTER = /[\u2e80-\uffff]/
const SPREAD_OUT = /^\p{sc=Han}(?: \p{sc=Han}){1,20}[:：]?$/u
const WRAPPED = /\r?\n(?<=[\u3001-\u9fff\uff00-\uffef]\r?\n)[ \t]*(?=[\u3001-\u9fff\uff00-\uffef])/g

/** One line, with single spaces and without control characters or soft hyphens. */
export function tidy(text: string): string {
  if (!UNTIDY.test(text)) return text.trim()
  return text.replace(INVISIBLE, '').replace(UNTIDY_SPACE, ' ').trim()
}

/** Chinese headings and table cells are spread out by hand, as in 通 知, and no search would find the word. */
export function closeUp(line: string): string {
  return line.charCodeAt(1) === 0x20 && SPREAD_OUT.test(line) ? line.replaceAll(' ', '') : line
}

/** Where the source wraps a line between two Chinese characters there is no space, as CSS Text says. */
export function unwrap(text: string): string {
  return text.includes('\n') ? text.replace(WRAPPED, '') : text
}

/** Tidy lines, without the empty ones. */
export function tidyLines(text: string): string {
  return text
    .split(/[\n\r\v\f]+/)
    .map((line) => closeUp(tidy(line)))
    .filter(Boolean)
    .join('\n')
}

/** A well-formed copy. V8 keeps the whole parent of a sliced string alive; joining it to another copies it. */
export function detach(text: string, limit = Number.POSITIVE_INFINITY): string {
  return ` ${text.length > limit ? text.slice(0, limit) : text}`.slice(1).toWellFormed()
}

/** The length of a text in Latin letters, so that one threshold serves every script. */
export function weigh(text: string): number {
  if (!WIDE_CHARACTER.test(text)) return text.length
  let weight = 0
  for (let i = 0; i < text.length; i++) {
    weight += text.charCodeAt(i) < FIRST_WIDE_CHARACTER ? 1 : WIDE_CHARACTER_WEIGHT
  }
  return weight
}
