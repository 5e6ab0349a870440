import { standardDictionary } from './dictionary.ts'
import {
  bidirectionalMatch,
  type Cut,
  fewestWords,
  forwardMatch,
  fullCut,
  nGrams,
  reverseMatch,
  type Span,
} from './dictionary-cuts.ts'
import { fold } from './fold.ts'
import { HAN_RUNS, isHan } from './han.ts'
import { BUILT_IN_LEXICON, type Lexicon } from './lexicon.ts'
import { statisticalCut } from './statistical-cut.ts'

export const METHODS = ['jieba', 'forward', 'reverse', 'bidirectional', 'fewest', 'full', 'ngram'] as const
export type Method = (typeof METHODS)[number]

/** The longest word of jieba's dictionary. */
export const MAX_WORD_LENGTH = 16

export interface SegmentOptions {
  method?: Method
  /** The longest word that the dictionary methods look for, and the n of `ngram` (2 unless given). */
  maxLength?: number
  lexicon?: Lexicon
}

/** A word as the text wrote it, with UTF-16 offsets. */
export interface Word {
  word: string
  start: number
  end: number
}

const CUTS: Record<Method, Cut> = {
  jieba: statisticalCut,
  forward: forwardMatch,
  reverse: reverseMatch,
  bidirectional: bidirectionalMatch,
  fewest: fewestWords,
  full: fullCut,
  ngram: (run, { maxLength }) => nGrams(run, maxLength),
}

const SPELLED = String.raw`[[\p{L}\p{M}\p{Nd}]--\p{sc=Han}]`
/** Every method cuts other text alike: into numbers, words (with c++ and c#) and single signs. */
const PIECES = new RegExp(
  String.raw`(${HAN_RUNS.source})|\d+(?:[.,]\d+)+%?|\d+%|${SPELLED}+(?:['’][a-z]+)?(?:\+\+|#(?!\w))?|\p{RGI_Emoji}|\S`,
  'gv',
)

/** Cuts text into words and punctuation, in order. Only `full` and `ngram` give words that overlap. */
export function segment(text: string, options: SegmentOptions = {}): Word[] {
  const { method = 'jieba', lexicon = BUILT_IN_LEXICON } = options
  const words = {
    has: (word: string): boolean => lexicon.hasWord(word) || standardDictionary().has(word),
    maxLength: options.maxLength ?? (method === 'ngram' ? 2 : Math.max(MAX_WORD_LENGTH, lexicon.longestWord)),
  }
  const folded = fold(text)
  const found: Word[] = []
  const add = (start: number, end: number): void =>
    void found.push({ word: text.slice(start, end), start, end })
  const cutBetween = (from: number, to: number): void => {
    for (const { 0: piece, 1: run, index } of folded.slice(from, to).matchAll(PIECES)) {
      const spans: Span[] = run ? CUTS[method](run, words) : [[0, piece.length]]
      for (const [start, end] of spans) add(from + index + start, from + index + end)
    }
  }
  let rest = 0
  // nodejieba cannot unlearn a word, so the operator's are cut out before it sees the text, as in a query.
  for (const [start, end] of method === 'jieba' ? operatorWords(folded, lexicon) : []) {
    cutBetween(rest, start)
    add(start, end)
    rest = end
  }
  cutBetween(rest, text.length)
  return found
}

function operatorWords(folded: string, lexicon: Lexicon): Span[] {
  const isSpelled = (at: number): boolean =>
    /[\p{L}\p{Nd}]/u.test(folded[at] ?? '') && !isHan(folded.charCodeAt(at))
  const isEdge = (at: number): boolean => !isSpelled(at - 1) || !isSpelled(at)
  const words = { has: (word: string): boolean => lexicon.hasWord(word), maxLength: lexicon.longestWord }
  return forwardMatch(folded, words).filter(([start, end]) => end - start > 1 && isEdge(start) && isEdge(end))
}
