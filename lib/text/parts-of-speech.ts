import { standardDictionary } from './dictionary.ts'
import { englishTags } from './english-tags.ts'
import { fold } from './fold.ts'
import { checkedTag, isFullName } from './name-tags.ts'
import type { Word } from './segmenters.ts'
import { guessTag } from './unknown-word-tags.ts'

/** `tag` is from jieba's set, which follows Peking University's: n, v, a, nr (person), ns (place) and so on. */
export interface TaggedWord extends Word {
  tag: string
}

/** What the dictionary gives to characters that its makers did not classify, 很 and 车 among them. */
const NO_PART_OF_SPEECH = ['zg', 'g', 'x']

/** After a number these are measure words, though the dictionary has them as numerals. */
const UNIT = /^[年月日号件岁米元个]$/

/** Tags the words of `text`. `operatorTags` holds the user dictionary's, by folded word. */
export function tagWords(
  text: string,
  words: readonly Word[],
  operatorTags?: ReadonlyMap<string, string>,
): TaggedWord[] {
  const english = englishTags(text)
  const folded = words.map(({ word }) => fold(word))
  const tags = words.map(({ start }, at) => tagOf(folded[at], english[start]))
  for (let at = 1; at < words.length; at++) {
    if (words[at - 1].end !== words[at].start) continue
    if (tags[at - 1] === 'm' && UNIT.test(folded[at])) tags[at] = 'q'
    else if (tags[at - 2] !== 'm' && isFullName(folded[at - 1], folded[at], tags[at]))
      tags.fill('nr', at - 1, at + 1)
  }
  return words.map(({ word, start, end }, at) => ({
    word,
    tag: operatorTags?.get(folded[at]) ?? tags[at],
    start,
    end,
  }))
}

function tagOf(word: string, english: string | undefined): string {
  if (/^\p{sc=Han}/u.test(word)) return hanTag(word)
  if (/^[\d.,]*\d%?$/.test(word)) return 'm'
  return /[\p{L}\p{N}]/u.test(word) ? (english ?? 'eng') : 'x'
}

function hanTag(word: string): string {
  const listed = standardDictionary().tag(word)
  return checkedTag(
    word,
    listed === undefined || NO_PART_OF_SPEECH.includes(listed) ? guessTag(word) : listed,
  )
}
