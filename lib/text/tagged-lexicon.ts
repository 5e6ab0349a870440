import { fold } from './fold.ts'
import { Lexicon, type LexiconEntries } from './lexicon.ts'

/** A lexicon that also knows the parts of speech that the operator gave to words. */
export class TaggedLexicon extends Lexicon {
  private readonly given: { words: readonly string[]; tags: readonly string[] }
  private byWord: Map<string, string> | undefined

  /** `tags` has one for each of the words, which may be empty. */
  constructor(entries: LexiconEntries & { words?: readonly string[] } = {}, tags: readonly string[] = []) {
    super(entries)
    this.given = { words: entries.words ?? [], tags }
  }

  /** By folded word. Built on first use, as no search needs it. */
  get tags(): ReadonlyMap<string, string> {
    const { words, tags } = this.given
    this.byWord ??= new Map(words.flatMap((word, at) => (tags[at] ? [[fold(word), tags[at]]] : [])))
    return this.byWord
  }
}
