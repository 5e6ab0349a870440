import { NO_NODE, ROOT, standardDictionary } from '../text/dictionary.ts'
import { CODE_MASK, classify, fold } from '../text/fold.ts'
import { isHan } from '../text/han.ts'
import { likeliestCuts } from '../text/likeliest-path.ts'
import type { Candidate } from './candidate.ts'
import type { Mark, Marker, Needle } from './marks.ts'

/** Characters read on either side of a match. Nearly all words are shorter. */
const CONTEXT = 4
/** How much of a page is looked through for a real use of a word. */
const MAX_READ = 4000
/** What a page loses if all its words are accidents. Enough that one real use outranks a few accidents. */
const ACCIDENT_PENALTY = 0.5

/** The words of the text that `text[start, end)` overlaps, folded, and whether they reach beyond it. */
export function wordsOver(text: string, start: number, end: number): { words: string[]; isAligned: boolean } {
  const from = Math.max(0, start - CONTEXT)
  const context = fold(text.slice(from, end + CONTEXT))
  const words: string[] = []
  let isAligned = true
  let wordStart = 0
  for (const wordEnd of likeliestCuts(standardDictionary(), context)) {
    if (from + wordEnd > start && from + wordStart < end) {
      words.push(context.slice(wordStart, wordEnd))
      if (from + wordStart < start || from + wordEnd > end) isAligned = false
    }
    wordStart = wordEnd
  }
  return { words, isAligned }
}

const foldedAt = (text: string, at: number): number => classify(text.charCodeAt(at)) & CODE_MASK

/** Whether a dictionary word starts shortly before `edge` and goes on past it. Most edges need no more thought. */
function isCrossed(text: string, edge: number): boolean {
  if (edge >= text.length) return false
  const dictionary = standardDictionary()
  for (let start = Math.max(0, edge - 2); start < edge; start++) {
    let node = ROOT
    for (let at = start; at <= edge && node !== NO_NODE; at++)
      node = dictionary.step(node, foldedAt(text, at))
    if (node !== NO_NODE) return true
  }
  return false
}

/** 传人 is an accident in 宣传人员, where it straddles two words, but not in 龙的传人. */
function isAccident(text: string, { start, end }: Mark): boolean {
  if (!isCrossed(text, start) && !isCrossed(text, end)) return false
  const { words, isAligned } = wordsOver(text, start, end)
  return words.length > 1 && !isAligned
}

/** A longer word is seldom spelt by accident. */
const isAccidentProne = ({ parts, word }: Needle): boolean =>
  word >= 0 &&
  parts.length === 1 &&
  parts[0].length > 1 &&
  parts[0].length < 4 &&
  isHan(parts[0].charCodeAt(0))

/** Lowers the score of a page whose Chinese words are there only by accident. Never raises it. */
export function weighBoundaries(candidate: Candidate, marker: Marker, coverage: number): void {
  const unproven = new Set(marker.needles.filter(isAccidentProne))
  if (unproven.size === 0) return
  const accidents = new Set<Needle>()
  for (const text of [candidate.page.title, candidate.page.text]) {
    for (const mark of marker.find(text, 0, Math.min(text.length, MAX_READ))) {
      if (!unproven.has(mark.needle)) continue
      if (isAccident(text, mark)) accidents.add(mark.needle)
      else unproven.delete(mark.needle)
    }
    if (unproven.size === 0) return
  }
  const { score } = candidate
  for (const needle of accidents) {
    if (!unproven.has(needle)) continue
    candidate.add('word boundaries', (-ACCIDENT_PENALTY * score * needle.weight) / coverage, needle.parts[0])
  }
}
