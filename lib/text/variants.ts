import traditionalPhrases from 'opencc-js/dict/TSPhrases'
import { fold } from './fold.ts'

/** OpenCC leaves these alone. */
const FURTHER_PAIRS = '甚么 什么|帐号 账号|帐户 账户|身分 身份'
const NONE: readonly string[] = []

/** Words of two characters only: a longer one is found through the words inside it. */
const spellings = new Map<string, string[]>()
for (const pair of `${traditionalPhrases}|${FURTHER_PAIRS}`.split('|')) {
  const [one, other] = fold(pair).split(' ')
  if (one === other || one.length !== 2) continue
  spellings.set(one, [...(spellings.get(one) ?? NONE), other])
  spellings.set(other, [...(spellings.get(other) ?? NONE), one])
}

/**
 * The other ways to write a folded word. Some traditional characters are simplified only in certain words, so folding
 * must leave them: 瞭解 is 了解 but 瞭望 stays, and Taiwan's 看著 is 看着 but 著名 stays.
 */
export function otherSpellings(word: string): readonly string[] {
  if (word.length > 1 && word.includes('着')) return [word.replaceAll('着', '著')]
  if (word.length > 1 && word.includes('著')) return [word.replaceAll('著', '着')]
  return spellings.get(word) ?? NONE
}
