import { standardDictionary } from './dictionary.ts'
import { fold } from './fold.ts'
import { fromInitials } from './from-initials.ts'
import { fromPinyin, type Reading } from './from-pinyin.ts'
import { isHan } from './han.ts'
import { syllablesOf } from './pinyin.ts'
import { respell } from './spelling.ts'
import type { Vocabulary } from './vocabulary.ts'

const MAX_CORRECTIONS = 5
/** A query with more unknown parts than this is about something else, and each part costs look-ups. */
const MAX_PARTS = 6
/** The same for the letters of its unknown words. It holds the dearest query to some tens of milliseconds. */
const MAX_UNKNOWN_LETTERS = 64
/** Two initials fit too many words to guess among them. */
const SHORTEST_INITIALS = 3
/** A real word is no slip for one that is much rarer than it: 书房 is not 数方. */
const LEAST_FREQUENCY_SHARE = 0.1

/** Filters and excluded words, which stay as typed; or else Latin words in a row, or a run of Han characters. */
const PARTS = new RegExp(
  [
    String.raw`(?<kept>\b(?:site|inurl|filetype|lang|after|before|category):\s*(?:"[^"]*"|\S*)|\bintitle:|(?<!\S)-(?:"[^"]*"|\S+)|\bor\b)`,
    String.raw`(?<![a-z\d])[a-z]+(?:[ '’](?!or\b)[a-z]+(?![a-z\d:]))*(?![a-z\d+#])`,
    String.raw`[\u4e00-\u9fff]{2,}`,
  ].join('|'),
  'g',
)

/** A word such as wi-fi, node.js or 1,000 that no filter or minus comes before. */
const JOINED_WORD = /(?<![\w:/.'’,-])(?:[a-z]+(?:[-.'’][a-z]+)+|\d{1,3}(?:,\d{3})+)(?![\w:/])/gi

/**
 * What a query that found nothing may have meant, best first: pinyin or its initials, a homophone picked by mistake,
 * a misspelt English word, or one that the pages write open or closed (wi-fi, wifi). Only words of the index are
 * offered, and the query's operators are kept.
 */
export function corrections(query: string, vocabulary: Vocabulary): string[] {
  const closed = query.replace(JOINED_WORD, (word) => {
    const letters = word.replace(/\W/g, '')
    return vocabulary.count(fold(word)) === 0 && vocabulary.count(fold(letters)) > 0 ? letters : word
  })
  const rewritten = rewritings(closed, vocabulary)
  return closed === query ? rewritten : [closed, ...rewritten].slice(0, MAX_CORRECTIONS)
}

function rewritings(query: string, vocabulary: Vocabulary): string[] {
  // Folding would make lü into lu, which is another syllable.
  const folded = fold(query.replace(/(?<=[ln])[üǖǘǚǜ]/gi, 'v'))
  const parts = [...folded.matchAll(PARTS)].filter(({ groups }) => !groups?.kept)
  if (parts.length > MAX_PARTS) return []
  const unknown = parts
    .flatMap(([part]) => part.match(/[a-z]+/g) ?? [])
    .filter((word) => vocabulary.count(word) === 0)
  if (unknown.join('').length > MAX_UNKNOWN_LETTERS) return []
  const choices = parts.map(({ 0: part }) =>
    (isHan(part.charCodeAt(0)) ? homophones : latinChoices)(part, vocabulary),
  )
  const rounds = Math.min(MAX_CORRECTIONS, Math.max(0, ...choices.map(({ length }) => length)))
  return Array.from({ length: rounds }, (_, round) =>
    parts.reduceRight((rewritten, { 0: part, index }, at) => {
      const choice = nth(choices[at], round)
      return choice ? rewritten.slice(0, index) + choice + rewritten.slice(index + part.length) : rewritten
    }, query),
  )
}

const nth = (choices: string[], round: number): string | undefined => choices[round] ?? choices[0]
const textOf = ({ pieces }: Reading): string => pieces.join(' ')

/** The strings of the index that sound the same, those with the most of the typed characters first. */
function homophones(run: string, vocabulary: Vocabulary): string[] {
  if (vocabulary.count(run) > 0) return []
  const kept = ({ pieces }: Reading): number =>
    [...pieces.join('')].filter((character, at) => character === run[at]).length
  const dictionary = standardDictionary()
  const leastFrequency = dictionary.frequency(run) * LEAST_FREQUENCY_SHARE
  const isWord = (text: string): boolean =>
    dictionary.has(text) && dictionary.frequency(text) >= leastFrequency
  // Any large index has some characters side by side that sound like the typed ones.
  const isPlausible = (reading: Reading): boolean =>
    reading.pieces.every(isWord) ||
    (reading.pieces.length === 1 && kept(reading) >= 2 && kept(reading) >= run.length - 2)
  // Of the thousands of pairs that sound alike, only these are worth a look-up in the index.
  const isLikely = (pair: string): boolean =>
    (run.length > 2 && (run.includes(pair[0]) || run.includes(pair[1]))) || dictionary.has(pair)
  const likely: Vocabulary = {
    count: (text) => (text.length !== 2 || isLikely(text) ? vocabulary.count(text) : 0),
    startingWith: (prefix) => vocabulary.startingWith(prefix),
  }
  return fromPinyin(syllablesOf(run).join("'"), likely)
    .filter((reading) => kept(reading) < run.length && isPlausible(reading))
    .sort((a, b) => a.pieces.length - b.pieces.length || kept(b) - kept(a))
    .map(textOf)
}

function latinChoices(passage: string, vocabulary: Vocabulary): string[] {
  const words = passage.split(' ')
  const unknown = new Set(
    words.filter((word) => word.split(/['’]/).some((part) => vocabulary.count(part) === 0)),
  )
  if (unknown.size === 0 || unknown.size > 2 * MAX_PARTS) return []
  const together = words.length > 1 ? fromPinyin(passage, vocabulary).map(textOf) : []
  if (together.length > 0 || unknown.size > MAX_PARTS) return together
  const choices = words.map((word) => (unknown.has(word) ? wordChoices(word, vocabulary) : []))
  const rounds = Math.min(MAX_CORRECTIONS, Math.max(...choices.map(({ length }) => length)))
  return Array.from({ length: rounds }, (_, round) =>
    words.map((word, at) => nth(choices[at], round) ?? word).join(' '),
  )
}

/** The word as two that the pages have side by side. A last lone letter is likelier a slip than a word. */
function opened(word: string, vocabulary: Vocabulary): string[] {
  const cuts = Array.from({ length: Math.max(0, word.length - 2) }, (_, at) => at + 1)
  return cuts
    .map((at) => [word.slice(0, at), word.slice(at)])
    .filter((halves) => [...halves, halves.join(' ')].every((text) => vocabulary.count(text) > 0))
    .map((halves) => halves.join('-'))
}

/** Letters that spell one indexed Chinese string are hardly an accident; several strings or initials may be. */
function wordChoices(word: string, vocabulary: Vocabulary): string[] {
  const readings = fromPinyin(word, vocabulary)
  const choices = [
    ...readings.filter(({ pieces }) => pieces.length === 1).map(textOf),
    ...opened(word, vocabulary),
    ...respell(word, vocabulary),
    ...readings.filter(({ pieces }) => pieces.length > 1).map(textOf),
  ]
  if (word.length < SHORTEST_INITIALS || (choices.length > 0 && /.[aeiou]/.test(word))) return choices
  // Without vowels it may as well be initials as a mistyped abbreviation, and the commoner wins.
  const initials = fromInitials(word, vocabulary)
  const [ours, theirs] = [initials, choices].map(([first]) => (first ? vocabulary.count(first) : 0))
  return ours > theirs ? [...initials, ...choices] : [...choices, ...initials]
}
