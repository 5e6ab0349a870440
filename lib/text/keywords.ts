import { type Dictionary, standardDictionary } from './dictionary.ts'
import { EVERYDAY_WORDS } from './everyday-words.ts'
import { fold } from './fold.ts'
import { isHan } from './han.ts'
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
/** What may be a letter outside the Han script, in folded text. */
const SPELLED = /[a-z\u00aa-\u1fff\u2c00-\u2dff\ua000-\udfff\ufb00-\ufdff]/
/** Nouns, names, abbreviations, fixed expressions, and verbs at half the weight. */
const TOPIC_CLASSES = 'nvjli'
/** A character met this often on its own in jieba's corpus is a word itself, not part of an unknown name. */
const LONE_WORD_FREQUENCY = 20_000

/** A word of a page: what each use of it is worth, its weighted count, and where it first stands. */
interface Counted {
  word: string
  weight: number
  count: number
  start: number
  /** Not in the dictionary, so a keyword only if it is repeated or in the title. */
  isGuess: boolean
}

type Visit = (start: number, end: number, weight: number, isGuess: boolean) => void

const tokenizer = new Tokenizer()

/** The words that best say what a page is about (term frequency times rarity), as the page writes them. */
export function extractKeywords(page: { title: string; text: string }, limit = 8): string[] {
  const title = headOf(page.title, TITLE_LENGTH)
  const written = `${title}\n${headOf(page.text, HEAD_LENGTH)}`
  const folded = fold(written)
  const tally = new Map<string, Counted>()
  const visit: Visit = (start, end, weight, isGuess) => {
    const word = folded.slice(start, end)
    const count = start < title.length ? TITLE_WEIGHT : 1
    const known = tally.get(word)
    if (known) known.count += count
    else if (!EVERYDAY_WORDS.has(word)) tally.set(word, { word, weight, count, start, isGuess })
  }
  // Most Chinese pages have nothing for the tokenizer.
  if (SPELLED.test(folded)) forEachLatinWord(folded, visit)
  forEachHanWord(folded, visit)

  const words: Counted[] = []
  for (const counted of tally.values()) if (counted.count > 1 || !counted.isGuess) words.push(counted)
  const chosen: Counted[] = []
  while (chosen.length < limit && words.length > 0) {
    const next = takeBest(words)
    if (!chosen.some(({ word }) => isSameWord(word, next.word))) chosen.push(next)
  }
  return chosen.map(({ word, start }) => written.slice(start, start + word.length))
}

/** The earliest of those with the highest score. A few such scans cost less than a sort. */
function takeBest(words: Counted[]): Counted {
  let best = 0
  for (let at = 1; at < words.length; at++)
    if (words[at].count * words[at].weight > words[best].count * words[best].weight) best = at
  return words.splice(best, 1)[0]
}

/** Forms of one word start alike, and testing that first spares nearly all stemming. */
function isSameWord(a: string, b: string): boolean {
  return a.charCodeAt(0) === b.charCodeAt(0) && a.charCodeAt(1) === b.charCodeAt(1) && stemOf(a) === stemOf(b)
}

/** Never ends inside a Latin word. */
function headOf(text: string, length: number): string {
  if (text.length <= length) return text
  let end = length
  while (end > 0 && /[\p{LC}\p{Nd}\p{Cs}]/u.test(text[end])) end--
  return text.slice(0, end)
}

function forEachLatinWord(folded: string, visit: Visit): void {
  tokenizer.scan(folded)
  const { kinds, starts, ends, count } = tokenizer
  for (let token = 0, covered = 0; token < count; token++) {
    if ((kinds[token] !== WORD && kinds[token] !== COMPOUND) || starts[token] < covered) continue
    const start = starts[token]
    covered = ends[token]
    const isNumber = folded[start] >= '0' && folded[start] <= '9' && folded[covered - 1] <= '9'
    if (!isNumber && covered - start > 1 && covered - start <= LONGEST_WORD)
      visit(start, covered, latinRarity(covered - start) - MIN_RARITY, false)
  }
}

/** Visits dictionary words, and two to four stray characters in a row, which may be a name. */
function forEachHanWord(folded: string, visit: Visit): void {
  for (let start = 0; start < folded.length; start++) {
    if (!isHan(folded.charCodeAt(start))) continue
    let runEnd = start + 1
    while (runEnd < folded.length && isHan(folded.charCodeAt(runEnd))) runEnd++
    const dictionary = standardDictionary()
    let strays = start
    for (const end of likeliestCuts(dictionary, folded, start, runEnd)) {
      const node = dictionary.find(folded, start, end)
      const weight = end - start > 1 ? topicWeight(dictionary, node) : 0
      if (weight > 0) visit(start, end, weight, false)
      if (end - start > 1 || dictionary.frequencyAt(node) > LONE_WORD_FREQUENCY) {
        visitStrays(strays, start, visit)
        strays = end
      }
      start = end
    }
    visitStrays(strays, start, visit)
  }
}

function visitStrays(start: number, end: number, visit: Visit): void {
  if (end - start >= 2 && end - start <= 4) visit(start, end, MAX_RARITY - MIN_RARITY, true)
}

function topicWeight(dictionary: Dictionary, node: number): number {
  const tag = dictionary.tagAt(node) ?? 'x'
  if (!TOPIC_CLASSES.includes(tag[0]) && tag !== 'an') return 0
  const rarity = Math.min(MAX_RARITY, Math.log(dictionary.total / dictionary.frequencyAt(node)))
  return (rarity - MIN_RARITY) * (tag === 'v' ? 0.5 : 1)
}
