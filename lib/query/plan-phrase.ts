import { exactly, stemOf, type Term } from '../text/terms.ts'
import { CHARACTER, COMPOUND, NEXT_CHARACTER, type Token, WORD } from '../text/tokenize.ts'
import type { Phrase } from './condition.ts'

/** `rtx4090ti` should find "RTX 4090 Ti" too, but `5g` not "5 g of salt". */
const SEPARABLE = /^\p{L}{2,}\d+(?:\p{L}{2,})?$/u

/**
 * The phrase that finds these tokens side by side: all the pairs of a run of ideographs, and each word,
 * by its stem unless `isExact`.
 */
export function phraseOf(tokens: readonly Token[], isExact: boolean, inTitle: boolean): Phrase {
  const terms: Term[] = []
  const offsets: number[] = []
  let wholeEnd = 0
  for (let index = 0; index < tokens.length; index++) {
    const { kind, text, position, start, end } = tokens[index]
    const offset = position - tokens[0].position
    if (kind === NEXT_CHARACTER && index > 0) {
      terms.push(tokens[index - 1].text + text)
      offsets.push(offset - 1)
    } else if (kind === CHARACTER || kind === NEXT_CHARACTER) {
      if (tokens[index + 1]?.kind === NEXT_CHARACTER) continue
      terms.push(text)
      offsets.push(offset)
    } else if (kind === WORD ? start >= wholeEnd : isExact || !SEPARABLE.test(text)) {
      terms.push(isExact ? exactly(text) : stemOf(text))
      offsets.push(offset)
      if (kind === COMPOUND) wholeEnd = end
    }
  }
  return { kind: 'phrase', terms, offsets, inTitle }
}
