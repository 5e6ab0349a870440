import { fold } from './fold.ts'
import { Lexicon, type LexiconEntries } from './lexicon.ts'

/** A lexicon that also knows the parts of speech that the operator gave to words. */
export class TaggedLexicon extends Lexicon {
  readonly tags: ReadonlyMap<string, string>

  constructor(entries: LexiconEntries = {}, tags: readonly (readonly [word: string, tag: string])[] = []) {
    super(entries)
    this.tags = new Map(tags.map(([word, tag]) => [fold(word), tag]))
  }
}
