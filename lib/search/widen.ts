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

/** A word met this often in jieba's corpus, as 中国 or 机场, is no longer read as the sum of its characters. */
const SET_WORD_FREQUENCY = 5000

// jieba's parts of speech. It tags many common words, 小狗 among them, as persons, and some nouns as `zg`.
const PLACE_OR_BODY = /^n[st]/
const FREE_NOUN = /^(n|zg)$/
const VERB = /^v/
/** One character, alone or with an affix that adds next to nothing: 小狗 is a 狗 and 裙子 a 裙, but 书房 is not any 房. */
const BARE_HEAD = /^[小老]?.$|^.[子儿]$/

const tagOf = (word: string): string => standardDictionary().tag(word) ?? ''
const isSetWord = (word: string): boolean =>
  word.length > 1 && standardDictionary().frequency(word) >= SET_WORD_FREQUENCY
/** The character that says what a noun is: the last, or the one before an empty suffix, as in 裙子. */
const headOf = (word: string): string => word[word.length - (/.[子儿]$/.test(word) ? 2 : 1)]

/** Pages that have no word of the query, but characters that carry the meaning of one. */
export function widen(retrieval: Retrieval, found: readonly Candidate[]): Candidate[] {
  if (found.length >= FEW) return []
  const { words, required } = retrieval.plan
  const asked = words.flatMap(({ text }) => text.match(HAN_RUNS) ?? []).filter((word) => !isSetWord(word))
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
  if (word.length === 1) return false
  const lastSeen = new Map([...word].map((character) => [character, Number.NEGATIVE_INFINITY]))
  return marks.some(({ start, needle }, index) => {
    if (isReversed(word, marks[index - 1], marks[index]) || isReversed(word, marks[index], marks[index + 1]))
      return false
    lastSeen.set(needle.parts[0], start)
    return start - Math.min(...lastSeen.values()) < word.length + MOST_BETWEEN
  })
}

/** Backwards, a word is another word: 奶牛 is not 牛奶. */
function isReversed(word: string, first?: Mark, second?: Mark): boolean {
  if (!first || first.end !== second?.start || word[0] === word[1]) return false
  return word === second.needle.parts[0] + first.needle.parts[0]
}

/**
 * Whether a character means here what it does in `word`. It must be a noun that heads the word (猫 for 熊猫) or a
 * verb in a verb (跳 for 跳舞), and stand alone. Only where `word` is no more than its head may it also head another
 * noun: 猎狗 for 小狗, but not 机房 for 书房.
 */
function means(word: string, text: string, { start, end, needle }: Mark): boolean {
  const [character] = needle.parts
  const [wordTag, ownTag] = [tagOf(word), tagOf(character)]
  const isHead = character === headOf(word) && FREE_NOUN.test(ownTag) && !PLACE_OR_BODY.test(wordTag)
  if (!isHead && !(VERB.test(wordTag) && VERB.test(ownTag))) return false
  const [written] = wordsOver(text, start, end).words
  if (written === character) return true
  return isHead && BARE_HEAD.test(word) && headOf(written) === character && FREE_NOUN.test(tagOf(written))
}
