import { standardDictionary } from './dictionary.ts'
import { EVERYDAY_WORDS } from './everyday-words.ts'
import { fold } from './fold.ts'
import { HAN_RUNS } from './han.ts'
import { likeliestCuts } from './likeliest-path.ts'
import { stemOf } from './terms.ts'
import { COMPOUND, Tokenizer, WORD } from './tokenize.ts'

/** A page names its subject early, and the bound holds every page to a fraction of a millisecond. */
const HEAD_LENGTH = 1000
const TITLE_LENGTH = 200
/** A word in the title counts as this many in the text. */
const TITLE_WEIGHT = 3
/** In nats, as for a word met 1,000 times in jieba's corpus: its rarest words are more often noise than topics. */
const MAX_RARITY = 11
/** A word as common as this (15,000 times in jieba's corpus) names no topic. */
const MIN_RARITY = 8.3
/** We know no frequencies of Latin words, but longer ones are rarer. */
const latinRarity = (length: number): number => Math.min(MAX_RARITY, 9.2 + 0.2 * length)
const LONGEST_WORD = 24
/** Nouns, names, abbreviations, fixed expressions, and verbs at half the weight. */
const TOPIC_TAG = /^(n|v|j|l|i|an)/
/** A character met this often on its own in jieba's corpus is a word itself, not part of an unknown name. */
const LONE_WORD_FREQUENCY = 20_000

/** A folded word's weighted count, and where it first stands. */
type Tally = Map<string, { count: number; start: number; end: number }>

const tokenizer = new Tokenizer()

/** The words that best say what a page is about (term frequency times rarity), as the page writes them. */
export function extractKeywords(page: { title: string; text: string }, limit = 8): string[] {
  const title = headOf(page.title, TITLE_LENGTH)
  const written = `${title}\n${headOf(page.text, HEAD_LENGTH)}`
  const folded = fold(written)
  const [latin, han]: Tally[] = [new Map(), new Map()]
  const countIn = (tally: Tally) => (start: number, end: number) => {
    const word = folded.slice(start, end)
    const count = start < title.length ? TITLE_WEIGHT : 1
    const known = tally.get(word)
    if (known) known.count += count
    else tally.set(word, { count, start, end })
  }
  forEachLatinWord(folded, countIn(latin))
  forEachHanWord(folded, countIn(han))

  const scored: { word: string; score: number; start: number; end: number }[] = []
  for (const tally of [latin, han]) {
    for (const [word, { count, start, end }] of tally) {
      if (EVERYDAY_WORDS.has(word)) continue
      const weight = tally === han ? hanWeight(word, count) : latinRarity(word.length) - MIN_RARITY
      if (weight > 0) scored.push({ word, score: count * weight, start, end })
    }
  }
  const byStem = new Map<string, string>()
  for (const { word, start, end } of scored.sort((a, b) => b.score - a.score)) {
    if (byStem.size >= limit) break
    if (!byStem.has(stemOf(word))) byStem.set(stemOf(word), written.slice(start, end))
  }
  return [...byStem.values()]
}

/** Never ends inside a Latin word. */
function headOf(text: string, length: number): string {
  if (text.length <= length) return text
  let end = length
  while (end > 0 && /[\p{LC}\p{Nd}\p{Cs}]/u.test(text[end])) end--
  return text.slice(0, end)
}

function forEachLatinWord(folded: string, visit: (start: number, end: number) => void): void {
  tokenizer.scan(folded)
  const { kinds, starts, ends, count } = tokenizer
  for (let token = 0, covered = 0; token < count; token++) {
    if ((kinds[token] !== WORD && kinds[token] !== COMPOUND) || starts[token] < covered) continue
    const start = starts[token]
    covered = ends[token]
    const isNumber = folded[start] >= '0' && folded[start] <= '9' && folded[covered - 1] <= '9'
    if (!isNumber && covered - start > 1 && covered - start <= LONGEST_WORD) visit(start, covered)
  }
}

/** Visits dictionary words, and two to four stray characters in a row, which may be a name. */
function forEachHanWord(folded: string, visit: (start: number, end: number) => void): void {
  for (const { 0: run, index } of folded.matchAll(HAN_RUNS)) {
    const dictionary = standardDictionary()
    let start = index
    let strays = index
    const visitStrays = (): void => {
      if (start - strays >= 2 && start - strays <= 4) visit(strays, start)
    }
    for (const end of likeliestCuts(dictionary, folded, index, index + run.length)) {
      if (end - start > 1) visit(start, end)
      if (end - start > 1 || dictionary.frequency(folded[start]) > LONE_WORD_FREQUENCY) {
        visitStrays()
        strays = end
      }
      start = end
    }
    visitStrays()
  }
}

function hanWeight(word: string, count: number): number {
  const dictionary = standardDictionary()
  const tag = dictionary.tag(word)
  if (tag === undefined) return count > 1 ? MAX_RARITY - MIN_RARITY : 0
  if (!TOPIC_TAG.test(tag)) return 0
  const rarity = Math.min(MAX_RARITY, Math.log(dictionary.total / dictionary.frequency(word)))
  return (rarity - MIN_RARITY) * (tag === 'v' ? 0.5 : 1)
}
