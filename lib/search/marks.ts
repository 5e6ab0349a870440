import {
  CODE_MASK,
  classify,
  DIGIT,
  IDEOGRAPH,
  INVISIBLE,
  KIND_SHIFT,
  LETTER,
  LIGATURE,
  SEPARATOR,
} from '../text/fold.ts'
import { exactWord, stemOf, type Term } from '../text/terms.ts'
import { MAX_WORD_LENGTH, Tokenizer } from '../text/tokenize.ts'
import type { Highlight } from './types.ts'

/** Something to find in a page's own text. */
export interface Needle {
  /** Runs of folded ideographs and the terms of words, in order. Punctuation may stand between them. */
  parts: readonly Term[]
  /** Which word of the query it stands for. */
  word: number
  weight: number
}

export interface Mark {
  start: number
  end: number
  needle: Needle
}

const tokenizer = new Tokenizer()
const kindAt = (text: string, at: number): number =>
  at < 0 || at >= text.length ? SEPARATOR : classify(text.codePointAt(at) as number) >> KIND_SHIFT
const spelling = (part: Term): string => exactWord(part) ?? part

/** The bucket of the UTF-16 units that were not met yet, and of surrogates, which are always looked at closely. */
const UNSORTED = 0
const bucketOf = (code: number): number => 1 + (code % 255)
/** For each UTF-16 unit, the bucket of the code that it folds to. A scan costs two table reads a character. */
const buckets = new Uint8Array(0x10000)

/** The next place before `to` whose bucket is wanted, or else `to`. */
function nextWanted(text: string, at: number, to: number, isWanted: Uint8Array): number {
  while (at < to && isWanted[buckets[text.charCodeAt(at)]] === 0) at++
  return at
}

/**
 * Finds a query's words in text as the page wrote it. Tokenizing and stemming whole pages would cost more
 * than the search, so only places that begin like a needle are tokenized.
 */
export class Marker {
  private readonly firstCodes: number[]
  private readonly isWanted = new Uint8Array(256)

  constructor(readonly needles: readonly Needle[]) {
    this.firstCodes = needles.map(({ parts }) => spelling(parts[0]).codePointAt(0) as number)
    this.isWanted[UNSORTED] = 1
    for (const code of this.firstCodes) this.isWanted[bucketOf(code)] = 1
  }

  /** The marks that start from `from` up to `to`, in order. They may overlap. */
  find(text: string, from = 0, to = text.length): Mark[] {
    const marks: Mark[] = []
    for (let at = nextWanted(text, from, to, this.isWanted); at < to; ) {
      this.addMarksAt(text, at, marks)
      at = nextWanted(text, at + 1, to, this.isWanted)
    }
    return marks
  }

  private addMarksAt(text: string, at: number, marks: Mark[]): void {
    const { needles, firstCodes } = this
    const written = text.codePointAt(at) as number
    const classified = classify(written)
    const kind = classified >> KIND_SHIFT
    const code = kind === LIGATURE ? text[at].normalize('NFKC').charCodeAt(0) : classified & CODE_MASK
    if (written < 0xd800 || (written > 0xdfff && written <= 0xffff)) buckets[written] = bucketOf(code)
    if ((kind === LETTER || kind === DIGIT) && kindAt(text, at - 1) === kind) return
    for (let index = 0; index < needles.length; index++) {
      const end = firstCodes[index] === code ? needleEnd(text, at, needles[index]) : -1
      if (end >= 0) marks.push({ start: at, end, needle: needles[index] })
    }
  }
}

/** Where the needle ends if it starts at `at`, else -1. So too for the functions below. */
function needleEnd(text: string, at: number, { parts }: Needle): number {
  let end = partEnd(text, at, parts[0])
  for (let index = 1; index < parts.length && end >= 0; index++) {
    let start = end
    end = partEnd(text, start, parts[index])
    while (end < 0 && start < text.length && kindAt(text, start) === SEPARATOR) {
      end = partEnd(text, ++start, parts[index])
    }
  }
  return end
}

function partEnd(text: string, at: number, part: Term): number {
  if (kindAt(part, 0) === IDEOGRAPH) return runEnd(text, at, part)
  return beginsLike(text, at, spelling(part)) ? wordEnd(text, at, part) : -1
}

function runEnd(text: string, at: number, run: string): number {
  for (let index = 0; index < run.length; ) {
    if (at >= text.length) return -1
    const code = text.codePointAt(at) as number
    const classified = classify(code)
    const width = code > 0xffff ? 2 : 1
    at += width
    if (index > 0 && classified >> KIND_SHIFT === INVISIBLE) continue
    if ((classified & CODE_MASK) !== run.codePointAt(index)) return -1
    index += width
  }
  return at
}

/** A quick refusal. A stem departs from its word in its last two letters at most, as "die" from "dying". */
function beginsLike(text: string, at: number, stem: string): boolean {
  const length = Math.max(1, stem.length - 2)
  if (at >= text.length) return false
  for (let index = 0; index < length && at + index < text.length; index++) {
    const classified = classify(text.codePointAt(at + index) as number)
    const kind = classified >> KIND_SHIFT
    if (kind === LIGATURE || (kind === INVISIBLE && index > 0)) return true
    if ((classified & CODE_MASK) !== stem.codePointAt(index)) return false
  }
  return true
}

function wordEnd(text: string, at: number, term: Term): number {
  const from = wordEdge(text, at - 1, -1) - 1
  const start = Math.max(0, from)
  // Two more characters on either side tell the tokenizer about "c++" and ".net".
  tokenizer.scan(text.slice(start, wordEdge(text, at + 1, 1) + 2))
  const form = exactWord(term)
  for (let token = 0; token < tokenizer.count; token++) {
    if (start + tokenizer.starts[token] !== at) continue
    const word = tokenizer.text(token)
    if (form === undefined ? stemOf(word) === term : word === form) {
      return start + tokenizer.ends[token]
    }
  }
  return -1
}

/** The first place from `at` on, in the direction `step`, that is no part of a word. */
function wordEdge(text: string, at: number, step: number): number {
  for (let steps = 0; steps < 4 * MAX_WORD_LENGTH; steps++, at += step) {
    const kind = kindAt(text, at)
    if (kind === SEPARATOR || kind === IDEOGRAPH) break
  }
  return at
}

/** Joins marks that touch or overlap, keeping those inside `[from, to)` and counting from `from`. */
export function highlightsOf(marks: readonly Mark[], from = 0, to = Number.POSITIVE_INFINITY): Highlight[] {
  const highlights: Highlight[] = []
  for (const { start, end } of marks) {
    if (start < from || start >= to) continue
    const last = highlights.at(-1)
    const stop = Math.min(end, to) - from
    if (last && start - from <= last[1]) last[1] = Math.max(last[1], stop)
    else highlights.push([start - from, stop])
  }
  return highlights
}
