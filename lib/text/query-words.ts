import { jieba } from './jieba.ts'
import type { Lexicon } from './lexicon.ts'

const isOneCharacter = (word: string): boolean =>
  word.length === ((word.codePointAt(0) as number) > 0xffff ? 2 : 1)

/**
 * Cuts a folded run of ideographs into words, stop words included; joined, they give the run back.
 * The operator's words are cut out first. Characters that jieba leaves alone side by side stay together,
 * as they are likelier an unknown name than a list of one-character words.
 */
export function queryWords(run: string, lexicon: Lexicon): string[] {
  if (run.length <= 2) return [run]
  const words: string[] = []
  let rest = 0
  for (let at = 0; lexicon.longestWord > 1 && at < run.length; at++) {
    const word = longestWordAt(run, at, lexicon)
    if (word === undefined) continue
    addStatisticalWords(run.slice(rest, at), lexicon, words)
    words.push(word)
    rest = at + word.length
    at = rest - 1
  }
  addStatisticalWords(run.slice(rest), lexicon, words)
  return words
}

function longestWordAt(run: string, at: number, lexicon: Lexicon): string | undefined {
  for (let end = Math.min(run.length, at + lexicon.longestWord); end > at + 1; end--) {
    if (lexicon.hasWord(run.slice(at, end))) return run.slice(at, end)
  }
  return undefined
}

function addStatisticalWords(run: string, lexicon: Lexicon, words: string[]): void {
  if (run === '') return
  let afterLoneCharacter = false
  for (const word of jieba().cut(run, true)) {
    const isLone = isOneCharacter(word) && !lexicon.isStopWord(word)
    if (isLone && afterLoneCharacter) words[words.length - 1] += word
    else words.push(word)
    afterLoneCharacter = isLone
  }
}

/** The dictionary words inside a longer word: 北京 and 大学 in 北京大学. */
export function innerWords(word: string): string[] {
  if (word.length <= 2) return []
  return jieba()
    .cutAll(word)
    .filter((inner) => inner !== word && !isOneCharacter(inner))
}
