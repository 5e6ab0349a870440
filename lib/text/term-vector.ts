import { NEXT_CHARACTER, Tokenizer } from './tokenize.ts'

/** Terms are known by a hash below this. */
export const TERM_SLOTS = 2 ** 18
/** A term in the title counts as this many in the text. */
const TITLE_WEIGHT = 3
/** A Latin word is known by its start, which joins its forms about as well as stemming and makes no string. */
const STEM_LENGTH = 6

export interface Text {
  title: string
  text: string
}

export interface TermVector {
  terms: Int32Array
  values: Float32Array
}

const tokenizer = new Tokenizer()
const counts = new Uint32Array(TERM_SLOTS)

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1) ^ (hash >>> 13)

/** A page's Latin words, ideographs and pairs of ideographs, each with 1 + the logarithm of its count. */
export function termVector({ title, text }: Text): TermVector {
  const found: number[] = []
  countTerms(title, TITLE_WEIGHT, found)
  countTerms(text, 1, found)
  const values = new Float32Array(found.length)
  for (let at = 0; at < found.length; at++) {
    values[at] = 1 + Math.log(counts[found[at]])
    counts[found[at]] = 0
  }
  return { terms: Int32Array.from(found), values }
}

function countTerms(text: string, weight: number, found: number[]): void {
  const add = (hash: number): void => {
    const term = (hash >>> 8) % TERM_SLOTS
    if (counts[term] === 0) found.push(term)
    counts[term] += weight
  }
  tokenizer.scan(text)
  const { kinds, codes, firstCodes, lastCodes, count } = tokenizer
  for (let token = 0, previous = 0; token < count; token++) {
    const first = firstCodes[token]
    let hash = 0
    for (let at = first; at < Math.min(lastCodes[token], first + STEM_LENGTH); at++)
      hash = mix(hash, codes[at])
    add(hash)
    if (kinds[token] === NEXT_CHARACTER) add(mix(previous, codes[first]))
    previous = hash
  }
}
