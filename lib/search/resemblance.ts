import { Tokenizer } from '../text/tokenize.ts'

/** Pages that agree this far and are of a length are taken to agree to the end. */
const MAX_CHARACTERS = 50_000
/** A sketch keeps the least hash in each of this many bins; its error is about 0.02. */
const BINS = 256
const EMPTY = 0x7fffffff

const tokenizer = new Tokenizer()

/** A MinHash, by one permutation, of a text's runs of three tokens. */
export function sketchOf(text: string): Int32Array {
  tokenizer.scan(text.slice(0, MAX_CHARACTERS))
  const { count, codes, firstCodes, lastCodes } = tokenizer
  const sketch = new Int32Array(BINS).fill(EMPTY)
  for (let token = 0, last = 0, beforeLast = 0; token < count; token++) {
    let own = 0
    for (let at = firstCodes[token]; at < lastCodes[token]; at++) own = mix(own + codes[at])
    const hash = mix(own + mix(last + mix(beforeLast))) >>> 1
    if (hash < sketch[hash % BINS]) sketch[hash % BINS] = hash
    beforeLast = last
    last = own
  }
  return sketch
}

/** Estimates the share of runs that two texts have in common (Jaccard's index). */
export function resemblance(a: Int32Array, b: Int32Array): number {
  let same = 0
  let filled = 0
  for (let bin = 0; bin < BINS; bin++) {
    if (a[bin] === EMPTY && b[bin] === EMPTY) continue
    filled++
    if (a[bin] === b[bin]) same++
  }
  return filled === 0 ? 0 : same / filled
}

function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 16), 0x45d9f3b) + 0x9e3779b9
  return Math.imul(spread ^ (spread >>> 15), 0x2c1b3c6d) ^ (spread >>> 13)
}
