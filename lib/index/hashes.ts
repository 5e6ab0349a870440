import { crc32 } from 'node:zlib'
import type { Tokenizer } from '../text/tokenize.ts'

/** The hashes that columns hold. They are part of the format. */

const SEED = 0x811c9dc5 | 0
const FINGERPRINT_BITS = 32

const step = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193)

function scramble(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  return hash ^ (hash >>> 13)
}

export const urlHash = (url: string): number => crc32(url) | 0

/** The same for texts that differ only in punctuation and in what folding removes. */
export function tokensHash({ count, codes, firstCodes, lastCodes }: Tokenizer): number {
  let hash = SEED
  for (let index = 0; index < count; index++) {
    for (let at = firstCodes[index]; at < lastCodes[index]; at++) hash = step(hash, codes[at])
    hash = step(hash, 0)
  }
  return hash
}

const minima = new Int32Array(FINGERPRINT_BITS)

/**
 * One-permutation MinHash over runs of three tokens, keeping one bit of each of 32 minima: texts that share
 * most of their runs differ in few bits. A token counts by its length and its outer letters, which is enough
 * to tell runs apart.
 */
export function fingerprint({ count, codes, firstCodes, lastCodes }: Tokenizer): number {
  minima.fill(0x7fffffff)
  for (let index = 0, last = 0, beforeLast = 0; index < count; index++) {
    const token = step(
      step(lastCodes[index] - firstCodes[index], codes[firstCodes[index]]),
      codes[lastCodes[index] - 1],
    )
    const hash = scramble(step(step(step(SEED, beforeLast), last), token))
    if (hash < minima[hash & 31]) minima[hash & 31] = hash
    beforeLast = last
    last = token
  }
  let bits = 0
  for (let bit = 0; bit < FINGERPRINT_BITS; bit++) bits |= ((minima[bit] >> 5) & 1) << bit
  return bits
}
