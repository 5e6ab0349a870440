import { createRequire } from 'node:module'
import type nlp from 'compromise'

/** compromise's tags in jieba's terms. The first that a word has wins. */
const TAGS = Object.entries({
  Person: 'nr',
  Organization: 'nt',
  Place: 'ns',
  Date: 't',
  Value: 'm',
  Pronoun: 'r',
  Determiner: 'r',
  QuestionWord: 'r',
  ProperNoun: 'nz',
  Noun: 'n',
  Verb: 'v',
  Adjective: 'a',
  Adverb: 'd',
  Negative: 'd',
  Preposition: 'p',
  Conjunction: 'c',
  Expression: 'e',
})

/** Two or more Latin words in a row: a lone one amid Chinese has no context to be tagged by. */
const PASSAGES = /[A-Za-z][ -~’\u00c0-\u017f]*/g

interface Term {
  tags: string[]
  offset: { start: number; length: number }
}

/** The part of speech at each offset of the text that lies in an English passage. */
export function englishTags(text: string): (string | undefined)[] {
  const tags = new Array<string | undefined>(text.length)
  for (const { 0: passage, index } of text.matchAll(PASSAGES)) {
    if (!/ [A-Za-z]/.test(passage)) continue
    const parse: typeof nlp = createRequire(import.meta.url)('compromise')
    const sentences: { terms: Term[] }[] = parse(passage).json({ offset: true, terms: { offset: true } })
    for (const { tags: found, offset } of sentences.flatMap(({ terms }) => terms)) {
      const tag = TAGS.find(([name]) => found.includes(name))?.[1]
      tags.fill(tag, index + offset.start, index + offset.start + offset.length)
    }
  }
  return tags
}
