import { MAX_URL_LENGTH, pathOf } from './url.ts'

// A trap is told from a large honest site by what its pages say, not by how many there are. A page is
// barren if it says nothing that its host has not said already (see `gistOf`). Links inherit suspicion
// along a chain of barren pages, and one page with something new to say clears it.

/** Beyond what the documentation, wiki and shop sites that we know of use, by a wide margin. */
const MAX_SEGMENTS = 32
const MAX_PARAMETERS = 24
const MAX_SEGMENT_REPEATS = 3

/** A chain ends here: after 500 barren pages, 25 empty months of a calendar, or 10 exact copies. */
const MAX_SUSPICION = 500
const DATED_STEP = 20
const COPY_STEP = 50

/** Chains that branch would outgrow any length, so from here on each new URL is paid for by its host. */
const SUSPECT = 3
/** A host may spend this on 1,000 suspect URLs, and as much again on 50,000 plainly numbered ones. */
const ALLOWANCE = 50_000
const SUSPECT_COST = 50
/** A suspect that turns out to say something new earns back ten like it. */
const REFUND_FACTOR = 10

/** Calendars are planned this far ahead at most, and the web has no older archives. */
const YEARS_AHEAD = 3
const FIRST_YEAR = 1990

const CALENDAR_WORD = /calend|kalend|event|agenda|schedule|month|year|rili|(?<![a-z])(?:i?cal|date)(?![a-z])/i
const DATE =
  /(?<!\d)([12]\d{3})(?:[-/_.]\d\d?|(?:0[1-9]|1[0-2])(?:[0-3]\d)?)(?!\d)|\b(?:y|yr|year)=(\d{4})\b/i

/** Says what is wrong with an address that only a loop of links would produce. */
export function endlessShape(url: string): string | undefined {
  if (url.length > MAX_URL_LENGTH) return `Its address is longer than ${MAX_URL_LENGTH} characters.`
  const [path, query = ''] = pathOf(url).split('?', 2)
  const segments = path.split('/')
  if (segments.length > MAX_SEGMENTS + 1) return `Its path is more than ${MAX_SEGMENTS} folders deep.`
  if (repeatsASegment(segments)) return 'Its path repeats itself.'
  if (query.split('&').length > MAX_PARAMETERS) return `It has more than ${MAX_PARAMETERS} parameters.`
  if (/%252525|(?:amp(?:;|%3B)){3}/.test(url)) return 'Its address has been escaped over and over.'
  return undefined
}

function repeatsASegment(segments: string[]): boolean {
  const counts = new Map<string, number>()
  for (const segment of segments) {
    // Honest paths repeat short names, as in /00/00/00/00/ and /a/a/a/aaa.
    const limit = segment.length <= 2 ? 2 * MAX_SEGMENT_REPEATS : MAX_SEGMENT_REPEATS
    const count = (counts.get(segment) ?? 0) + 1
    if (count > limit) return true
    counts.set(segment, count)
  }
  return false
}

function yearIn(url: string): number | undefined {
  const match = DATE.exec(pathOf(url))
  return match ? Number(match[1] ?? match[2]) : undefined
}

/**
 * Whether a link steps from a calendar's page for a plausible date to one for an implausible date. Links among
 * pages that all look implausible are followed: those are a history, or numbers that only resemble dates.
 */
export function leavesCalendar(from: string, to: string, now: number): boolean {
  const isPlausible = (year = 0): boolean =>
    year >= FIRST_YEAR && year <= new Date(now).getUTCFullYear() + YEARS_AHEAD
  const year = yearIn(to)
  if (year === undefined || !CALENDAR_WORD.test(pathOf(to)) || isPlausible(year)) return false
  return isPlausible(yearIn(from)) && from.replace(/\d+/g, '0') === to.replace(/\d+/g, '0')
}

export type Novelty = 'new' | 'barren' | 'copy'

/** The suspicion that a page hands to its links. */
export function suspicionOfLinks(page: { url: string; suspicion: number }, novelty: Novelty): number {
  if (novelty === 'new') return 0
  if (page.suspicion === 0) return 1
  if (novelty === 'copy') return page.suspicion + COPY_STEP
  const dated = yearIn(page.url) !== undefined && !isPlainlyNumbered(page.url)
  return page.suspicion + (dated ? DATED_STEP : 1)
}

/**
 * The suspicion of one link. Filters that combine multiply by the dozen at each step, so a barren page's
 * link that adds a parameter to those it has is a suspect at once.
 */
export function suspicionOfLink(from: string, to: string, inherited: number): number {
  if (inherited === 0 || inherited >= SUSPECT) return inherited
  const queryStart = from.indexOf('?') + 1
  const narrows =
    queryStart > 0 &&
    to.startsWith(from.slice(0, queryStart)) &&
    to.split('&').length > from.split('&').length
  return narrows ? SUSPECT : inherited
}

/** As in `/news/4711.html` or `/view?id=4711`: records that may honestly differ in their numbers alone. */
function isPlainlyNumbered(url: string): boolean {
  return /^[^\d&]*\d{1,5}[^\d&]*$/.test(pathOf(url))
}

/** What a host pays from its allowance to admit a URL. */
export function costOf(url: string, suspicion: number): number {
  if (suspicion < SUSPECT) return 0
  return isPlainlyNumbered(url) ? 1 : SUSPECT_COST
}

export function refundFor(url: string, suspicion: number): number {
  return REFUND_FACTOR * costOf(url, suspicion)
}

/** Says why a URL is not worth following, given what its host has `spent` on others like it. */
export function barrenChain(url: string, suspicion: number, spent: number): string | undefined {
  if (suspicion >= MAX_SUSPICION) return 'It ends a long chain of pages that say nothing new.'
  const cost = costOf(url, suspicion)
  const exhausted = cost > 0 && spent >= (cost === SUSPECT_COST ? ALLOWANCE : 2 * ALLOWANCE)
  return exhausted ? 'Only pages that say nothing new link to it, and its host has too many such.' : undefined
}
