import { highlightsOf, type Marker } from './marks.ts'
import { bestPassage, isWide } from './passage.ts'
import type { Highlight } from './types.ts'

export interface Snippet {
  /** A stretch of the text, unchanged. */
  text: string
  highlights: Highlight[]
  /** Whether it starts, and whether it ends, in the middle of a sentence. */
  cut: { start: boolean; end: boolean }
}

/** Two lines of a result page, in columns: 100 ideographs or 200 letters. */
const WIDTH = 200
/** The most columns shown before a passage, so that its words are on a phone's first two lines. */
const LEAD = 80
/** A snippet gives up at most this many columns to end where a sentence or clause does. */
const SLACK = 60

/** How good a place is for a cut. */
const [INSIDE, WORD, CLAUSE, SENTENCE] = [0, 1, 2, 3]

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })

/**
 * The passage of the first of `texts` that covers the query best, with its sentence around it.
 * Undefined when none has a word of the query. `enough` is the coverage that cannot be bettered.
 */
export function snippetOf(texts: readonly string[], marker: Marker, enough: number): Snippet | undefined {
  for (const text of texts) {
    const passage = bestPassage(text, marker, enough)
    if (!passage) continue
    const { start, end, cut } = around(text, passage.start, passage.end)
    const highlights = highlightsOf(marker.find(text, start, end), start, end)
    return { text: text.slice(start, end), highlights, cut }
  }
  return undefined
}

/** The opening of a text. */
export function openingOf(text: string): Snippet {
  const { start, end, cut } = around(text, 0, 0)
  return { text: text.slice(start, end), highlights: [], cut }
}

function around(text: string, from: number, to: number): { start: number; end: number; cut: Snippet['cut'] } {
  const room = WIDTH - widthOf(text, from, to)
  const fitsWhole = text.length <= WIDTH && widthOf(text, 0, text.length) <= WIDTH
  let start = fitsWhole ? 0 : bestCut(text, from, walk(text, from, -Math.min(LEAD, Math.max(0, room))))
  const startsInside = edgeAt(text, start) !== SENTENCE
  while (start < text.length && isSpace(text[start])) start++
  const furthest = Math.max(to, walk(text, start, WIDTH))
  let end = bestCut(text, furthest, Math.max(to, start, walk(text, furthest, -SLACK)))
  const endsInside = edgeAt(text, end) !== SENTENCE
  while (end > start && isSpace(text[end - 1])) end--
  return { start, end, cut: { start: startsInside, end: endsInside } }
}

/** The best place to cut from `latest` back to `earliest`, the latest among equals. */
function bestCut(text: string, latest: number, earliest: number): number {
  let best = latest
  let bestEdge = INSIDE
  for (let at = latest; at >= earliest && bestEdge < SENTENCE; at--) {
    const edge = edgeAt(text, at)
    if (edge > bestEdge) [best, bestEdge] = [at, edge]
  }
  if (bestEdge > INSIDE || latest === earliest) return best
  // Unspaced text with no punctuation in reach is rare, and worth the slower dictionary.
  const words = segmenter.segment(text.slice(earliest, latest + 8))
  const index = words.containing((latest - earliest) >> 1)?.index ?? 0
  return index > 0 ? earliest + index : latest
}

/** What kind of edge lies before `text[at]`. */
function edgeAt(text: string, at: number): number {
  if (at === 0 || at >= text.length) return SENTENCE
  if (isCloser(text[at])) return INSIDE
  const before = at > 1 && isCloser(text[at - 1]) ? text[at - 2] : text[at - 1]
  if ('\n。！？'.includes(before) || text[at] === '\n') return SENTENCE
  if ('，；：、'.includes(before)) return CLAUSE
  if (!isSpace(text[at])) return isSpace(text[at - 1]) ? WORD : INSIDE
  if ('.!?'.includes(before)) return SENTENCE
  return ',;:'.includes(before) ? CLAUSE : WORD
}

const isCloser = (character: string): boolean => '”’」』）)'.includes(character)
const isSpace = (character: string): boolean =>
  character <= ' ' || character === '\u3000' || character === '\xa0'

function widthOf(text: string, from: number, to: number): number {
  let width = 0
  for (let at = from; at < to; at++) width += isWide(text.charCodeAt(at)) ? 2 : 1
  return width
}

/** The place `columns` on from `at`, or back when negative, and never inside a surrogate pair. */
function walk(text: string, at: number, columns: number): number {
  const step = columns < 0 ? -1 : 1
  for (let left = Math.abs(columns); left > 0 && at + step >= 0 && at + step <= text.length; at += step) {
    left -= isWide(text.charCodeAt(step < 0 ? at - 1 : at)) ? 2 : 1
  }
  return (text.charCodeAt(at) & 0xfc00) === 0xdc00 ? at - step : at
}
