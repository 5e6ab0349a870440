import { z } from 'zod'
import { parseDate } from '../../extract/date.ts'
import { languageOf } from '../../extract/language.ts'
import { MAX_LENGTHS, MAX_URL_BYTES, type PageInput } from '../page.ts'

/** Results link to the URL, so schemes that run code, such as `javascript:`, must never get in. */
const ADDRESS = /^(?:(?:https?|ftp):\/\/[^/\s]|file:\/\/)\P{Cc}*$/iu
/** Other names that exports give the text. Ignoring one would silently import titles alone. */
const TEXT_ALIASES = ['content', 'contents', 'body']
/** 10^11 is the year 5138 in seconds and 1973 in milliseconds. */
const SECONDS_BELOW = 1e11
/** A smaller number is a date such as 20240131. */
const SECONDS_FROM = 1e8
const LAST_DATE = Date.UTC(2100, 0)

export function isAddress(url: string): boolean {
  return ADDRESS.test(url) && URL.canParse(url)
}

function words(limit: number): z.ZodType<string | undefined> {
  return z
    .string({ error: 'must be a string' })
    .max(limit, `is longer than ${limit.toLocaleString('en')} characters`)
    .optional()
}

const record = z.object({
  url: z
    .string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be a string') })
    .trim()
    .refine((url) => Buffer.byteLength(url) <= MAX_URL_BYTES, `is longer than ${MAX_URL_BYTES} bytes`)
    .refine(isAddress, 'must be a whole address, such as https://example.org/a'),
  title: words(MAX_LENGTHS.title),
  text: words(MAX_LENGTHS.text),
  description: words(MAX_LENGTHS.description),
  lang: words(35),
  date: z.unknown().optional(),
})

const NAMES = new Set([...Object.keys(record.shape), ...TEXT_ALIASES])

const decoder = new TextDecoder('utf-8', { fatal: true })

/** The page on one line of JSON Lines, or why there is none. A blank line gives `undefined`. */
export function parseLine(bytes: Buffer): PageInput | string | undefined {
  let line: string
  try {
    line = decoder.decode(bytes).trim()
  } catch {
    if (bytes[0] === 0x1f && bytes[1] === 0x8b)
      return 'The data is gzipped: unpack it, or import a file whose name ends in .gz.'
    return 'The line is not UTF-8 text: save the file as UTF-8.'
  }
  if (line === '') return undefined
  if (line[0] === '[') return "The line starts an array: put one object on each line, as `jq -c '.[]'` does."
  if (line.startsWith('WARC/'))
    return 'The data is a web archive: import it as a file whose name ends in .warc.'
  if (line[0] !== '{') return 'The line is not a JSON object: each page must be one {…} on one line.'
  try {
    return toPage(JSON.parse(line))
  } catch (error) {
    if (/\}\r\{/.test(line))
      return 'The lines end with a carriage return alone: save the file with Unix or Windows line ends.'
    return `The line is not valid JSON: ${(error as Error).message}.`
  }
}

function toPage(object: object): PageInput | string {
  const fields: Record<string, unknown> = {}
  for (const [written, value] of Object.entries(object)) {
    const name = written.trim().toLowerCase()
    if (value !== null && NAMES.has(name)) fields[name] = typeof value === 'number' ? String(value) : value
  }
  const parsed = record.safeParse(fields)
  if (!parsed.success) return `"${String(parsed.error.issues[0].path[0])}" ${parsed.error.issues[0].message}.`
  const { url, title, text, description, lang, date: written } = parsed.data
  if (text === undefined) {
    const alias = TEXT_ALIASES.find((name) => name in fields)
    if (alias) return `"text" is missing: rename "${alias}" to "text".`
    if (title === undefined) return 'Both "title" and "text" are missing.'
  }
  const date = written === undefined || written === '' ? undefined : toDate(written)
  if (Number.isNaN(date)) {
    return `"date" is ${JSON.stringify(written).slice(0, 40)}, which is not one clear date: write it as 2024-03-25.`
  }
  return {
    url,
    origin: 'import',
    title: title ?? '',
    text: text ?? '',
    description,
    date,
    lang: languageOf(text || title || '', lang),
    type: /\.(pdf|docx?|xlsx?|pptx?|rtf|txt)(?:$|[?#])/i.exec(url)?.[1].toLowerCase(),
  }
}

/** NaN unless `written` is a date, or a time in seconds or milliseconds since 1970. */
function toDate(written: unknown): number {
  if (typeof written !== 'string') return Number.NaN
  const number = Number(written)
  if (number >= SECONDS_FROM) {
    const time = Math.round(number < SECONDS_BELOW ? number * 1000 : number)
    return time < LAST_DATE ? time : Number.NaN
  }
  // The parser for pages takes whole dates since 1900; an archive also has bare years and older dates.
  const time = parseDate(written) ?? Number.NaN
  if (!Number.isNaN(time) || !/^\d{4}(?:-\d\d){0,2}$/.test(written)) return time
  const date = new Date(written)
  return date.toJSON()?.startsWith(written) ? date.getTime() : Number.NaN
}
