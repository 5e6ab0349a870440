import { phraseOf } from '../query/plan-phrase.ts'
import type { Searcher } from '../query/searcher.ts'
import { tokenize } from '../text/tokenize.ts'
import type { Vocabulary } from '../text/vocabulary.ts'

/** The words of an index, as corrections ask for them. */
export function vocabularyOf(searcher: Searcher): Vocabulary {
  return {
    count(text) {
      const phrase = phraseOf(tokenize(text), false, false)
      if (phrase.terms.length === 0) return 0
      return phrase.terms.length === 1 ? searcher.term(phrase.terms[0]).df : searcher.count(phrase).value
    },
    *startingWith(prefix) {
      for (const { word, df } of searcher.words(prefix)) yield [word, df]
    },
  }
}
