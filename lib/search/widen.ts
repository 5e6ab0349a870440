import { all, any, hasTerm } from '../query/condition.ts'
import { standardDictionary } from '../text/dictionary.ts'
import { HAN_RUNS } from '../text/han.ts'
import { wordsOver } from './boundaries.ts'
import type { Candidate } from './candidate.ts'
import { type Mark, Marker } from './marks.ts'
import type { Retrieval } from './retrieval.ts'

/** Weaker matches only fill the first page. Looking up to 50 gained 0.001 on one collection. */
const FEW = 10
/** How many pages are read, and how much of each. */
const TRIED = 20
const MAX_READ = 2000
/** The characters of a word still belong together with this many others among them: about one clause. */
const MOST_BETWEEN = 16

// jieba's parts of speech. It tags many common words, 小狗 among them, as persons, and some nouns as `zg`.
const PLACE_OR_BODY = /^n[st]/
const PERSON_OR_UNKNOWN = /^(nr|$)/
const FREE_NOUN = /^(n|zg)$/
const CONTENT_WORD = /^([nva]|zg)/

const tagOf = (word: string): string => standardDictionary().tag(word) ?? ''
/** The character that says what a noun is: the last, or the one before an empty suffix, as in 裙子. */
const headOf = (word: string): string => word[word.length - (/.[子儿]$/.test(word) ? 2 : 1)]

/** Pages that have no word of the query, but characters that carry the meaning of one. */
export function widen(retrieval: Retrieval, found: readonly Candidate[]): Candidate[] {
  if (found.length >= FEW) return []
  const { words, required } = retrieval.plan
  const asked = words.flatMap(({ text }) => text.match(HAN_RUNS) ?? [])
  const characters = [...new Set(asked.join(''))]
  if (characters.length === 0) return []
  const marker = new Marker(characters.map((character, word) => ({ parts: [character], word, weight: 1 })))
  const condition = all([...required, any(characters.map(hasTerm))])
  const terms = characters.map((term) => ({ term, weight: 1 }))
  const admitted: Candidate[] = []
  for (const candidate of retrieval.besides(found, condition, 'characters', TRIED, terms)) {
    const text = `${candidate.page.title}\n${candidate.page.text.slice(0, MAX_READ)}`
    const marks = marker.find(text)
    const isMeant = asked.some((word) => {
      const own = marks.filter(({ needle }) => word.includes(needle.parts[0]))
      return areTogether(word, own) || own.some((mark) => means(word, text, mark))
    })
    if (isMeant && found.length + admitted.push(candidate) === FEW) break
  }
  return admitted
}

/** Whether all of a word's characters stand close together, as in 白色的猫 for 白猫. */
function areTogether(word: string, marks: readonly Mark[]): boolean {
  const lastSeen = new Map([...word].map((character) => [character, Number.NEGATIVE_INFINITY]))
  return marks.some(({ start, needle }) => {
    lastSeen.set(needle.parts[0], start)
    return start - Math.min(...lastSeen.values()) < word.length + MOST_BETWEEN
  })
}

/**
 * Whether a character means here what it does in `word`: it is a word of its own (一只狗 for 小狗), or it heads
 * both `word` and a common noun (猎狗). Neither holds for the 本 of 本地, and a surname means nothing.
 */
function means(word: string, text: string, { start, end, needle }: Mark): boolean {
  const [character] = needle.parts
  const isHead = character === headOf(word)
  if (PLACE_OR_BODY.test(tagOf(word)) || !CONTENT_WORD.test(tagOf(character))) return false
  if (!isHead && PERSON_OR_UNKNOWN.test(tagOf(word))) return false
  const [written] = wordsOver(text, start, end).words
  if (written === character) return true
  return (
    isHead && headOf(written) === character && [character, written].every((one) => FREE_NOUN.test(tagOf(one)))
  )
}
