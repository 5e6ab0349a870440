import type { Mark, Marker } from './marks.ts'

/** A stretch of a page's text, and how well it covers the query. */
export interface Passage {
  start: number
  end: number
  /** The weight of the query's words in it, each counted once. */
  coverage: number
  /** Breaks ties in coverage: words side by side, and words repeated. */
  density: number
}

/** How far apart the words of a passage may be, in UTF-16 units: a little less than a snippet holds. */
const WIDE_REACH = 70
const NARROW_REACH = 140
/** A long page is read in pieces of this size, until a passage has every word. */
const PIECE = 2000
/** Only this many marks of a passage count, which bounds the work on a page that repeats a word. */
const MAX_MARKS = 24

/** Whether a character takes two columns, as ideographs, their punctuation and emoji do. */
export const isWide = (code: number): boolean => code >= 0x2e80

/**
 * The passage that best covers the query, the earliest among equals; undefined when no word is there.
 * `enough` is a coverage at which to stop reading.
 */
export function bestPassage(text: string, marker: Marker, enough: number): Passage | undefined {
  let best: Passage | undefined
  for (let from = 0; from < text.length; from += PIECE) {
    const marks = marker.find(text, from, Math.min(text.length, from + PIECE + NARROW_REACH))
    for (let first = 0; first < marks.length && marks[first].start < from + PIECE; first++) {
      const passage = passageFrom(text, marks, first)
      const gain = best ? passage.coverage - best.coverage : 1
      if (gain > 1e-9 || (gain > -1e-9 && passage.density > (best as Passage).density)) best = passage
    }
    if (best && best.coverage > enough - 1e-9) break
  }
  return best
}

function passageFrom(text: string, marks: readonly Mark[], first: number): Passage {
  const { start } = marks[first]
  const reach = start + (isWide(text.charCodeAt(start)) ? WIDE_REACH : NARROW_REACH)
  const passage: Passage = { start, end: marks[first].end, coverage: 0, density: 0 }
  const stop = Math.min(marks.length, first + MAX_MARKS)
  for (let index = first; index < stop && (index === first || marks[index].end <= reach); index++) {
    const { needle, start, end } = marks[index]
    let counted = 0
    for (let earlier = first; earlier < index; earlier++) {
      const other = marks[earlier].needle
      if (other.word === needle.word) counted = Math.max(counted, other.weight)
    }
    if (needle.weight > counted) {
      passage.coverage += needle.weight - counted
      if (index > first && start <= marks[index - 1].end + 1) passage.density += 1
      passage.end = Math.max(passage.end, end)
    }
  }
  return passage
}
