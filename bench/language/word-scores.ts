import { analyze } from '../../lib/text/analysis.ts'
import type { Entity } from '../../lib/text/entities.ts'
import { tagWords } from '../../lib/text/parts-of-speech.ts'
import { type Method, segment } from '../../lib/text/segmenters.ts'

export interface Sentence {
  text: string
  words: string[]
  /** Universal Dependencies' tags. */
  pos: string[]
}

/** Coarse classes that both tag sets have, as patterns for ours and for theirs. The first that fits counts. */
const CLASSES = [
  [/^(nr|ns|nt|nz)/, /PROPN/],
  [/^(n|t|s|vn|an|j|l|i|q)/, /NOUN/],
  [/^v/, /VERB|AUX/],
  [/^(a|b|z)/, /ADJ/],
  [/^d/, /ADV/],
  [/^m/, /NUM/],
  [/^r/, /PRON|DET/],
  [/^(p|f)/, /ADP/],
  [/^(c|u|y|k|h)/, /CONJ|PART/],
  [/^(x|eng)/, /PUNCT|SYM|X/],
]

/** The treebank's tag of each word, by the word's place. */
function goldOf({ text, words, pos }: Sentence): Map<string, string> {
  let end = 0
  return new Map(
    words.map((word, at) => {
      const start = text.indexOf(word, end)
      end = start + word.length
      return [`${start} ${end}`, pos[at]]
    }),
  )
}

/** A word is right when both its edges are. `tags` is the share of right words that are in the right class too. */
export function scoreWords(
  sentences: Sentence[],
  method: Method,
): Record<'precision' | 'recall' | 'f1' | 'tags', number> {
  let [found, expected, right, tagged] = [0, 0, 0, 0]
  for (const sentence of sentences) {
    const gold = goldOf(sentence)
    expected += gold.size
    for (const { start, end, tag } of tagWords(sentence.text, segment(sentence.text, { method }))) {
      const theirs = gold.get(`${start} ${end}`)
      found++
      if (theirs === undefined) continue
      right++
      if (CLASSES.find(([ours]) => ours.test(tag))?.[1].test(theirs)) tagged++
    }
  }
  return {
    precision: right / found,
    recall: right / expected,
    f1: (2 * right) / (found + expected),
    tags: tagged / right,
  }
}

/** The share of a method's cuts that the treebank makes too. It forgives longer words, and no misplaced edge. */
export function scoreEdges(sentences: Sentence[], method: Method): number {
  const edges = sentences.flatMap((sentence) => {
    const gold = new Set([...goldOf(sentence).keys()].map((place) => Number(place.split(' ')[1])))
    const ends = new Set(segment(sentence.text, { method }).map(({ end }) => end))
    return [...ends].map((end) => gold.has(end))
  })
  return edges.filter(Boolean).length / edges.length
}

/** The treebank marks proper nouns but not their kinds or whole names, so an overlap counts. */
export function scoreNames(sentences: Sentence[]): { precision: number; recall: number } {
  let [found, right, expected, covered] = [0, 0, 0, 0]
  for (const sentence of sentences) {
    const names = analyze(sentence.text).entities.filter(({ type }) => type !== 'date' && type !== 'number')
    const proper = [...goldOf(sentence)]
      .filter(([, tag]) => tag === 'PROPN')
      .map(([place]) => place.split(' ').map(Number))
    const overlap = (name: Entity, [start, end]: number[]): boolean => name.start < end && start < name.end
    found += names.length
    right += names.filter((name) => proper.some((word) => overlap(name, word))).length
    expected += proper.length
    covered += proper.filter((word) => names.some((name) => overlap(name, word))).length
  }
  return { precision: right / found, recall: covered / expected }
}
