import { fold } from './fold.ts'
import { STOP_WORDS } from './stop-words.ts'

export interface LexiconEntries {
  /** Words that a query never cuts apart. */
  words?: Iterable<string>
  /** Stop words besides the built-in ones. */
  stopWords?: Iterable<string>
  /** Each word with the words that may stand for it. A word may be listed more than once. */
  synonyms?: Iterable<readonly [string, readonly string[]]>
}

const NONE: readonly string[] = []

/** The operator's words. They shape how a query is read and never the index, so a change needs no reindex. */
export class Lexicon {
  private readonly words = new Set<string>()
  private readonly stopWords = new Set(STOP_WORDS)
  private readonly synonyms = new Map<string, string[]>()
  /** In UTF-16 units; 0 when there are no words. */
  readonly longestWord: number = 0

  constructor({ words = [], stopWords = [], synonyms = [] }: LexiconEntries = {}) {
    for (const word of words) this.words.add(fold(word))
    for (const word of stopWords) this.stopWords.add(fold(word))
    for (const [word, others] of synonyms) {
      const key = fold(word)
      const all = new Set([...this.synonymsOf(key), ...others.map(fold)])
      all.delete(key)
      this.synonyms.set(key, [...all])
      this.words.add(key)
    }
    for (const word of this.words) this.longestWord = Math.max(this.longestWord, word.length)
  }

  /** This method and the next two take folded words. */
  hasWord(word: string): boolean {
    return this.words.has(word)
  }

  isStopWord(word: string): boolean {
    return this.stopWords.has(word)
  }

  synonymsOf(word: string): readonly string[] {
    return this.synonyms.get(word) ?? NONE
  }
}

export const BUILT_IN_LEXICON = new Lexicon()
