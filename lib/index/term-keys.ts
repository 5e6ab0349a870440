import { stemOf } from '../text/terms.ts'
import { textOf } from '../text/tokenize.ts'

/**
 * The dictionary holds each word as it was written, under a key that starts with its stem, so that the forms
 * of a word lie side by side. The key is the stem alone for a word that is its own stem. Otherwise a marker
 * follows, 1 plus the number of the stem's last letters that the word lacks, and then the word's own ending.
 */
const LAST_MARKER = 0x1f

/** Above the UTF-8 length of any key. */
export const MAX_KEY_BYTES = 512

export function keyOf(word: string): string {
  const stem = stemOf(word)
  if (stem === word) return word
  let shared = 0
  while (shared < stem.length && stem.charCodeAt(shared) === word.charCodeAt(shared)) shared++
  return stem + String.fromCharCode(1 + stem.length - shared) + word.slice(shared)
}

/** Writes the key of a word given as code points, in UTF-8, and returns where it ends. */
export function writeKey(codes: Int32Array, from: number, to: number, target: Buffer, at: number): number {
  // Most terms of a Chinese run are pairs. They have no stem, and making a string of each would slow a flush by a tenth.
  if (to - from === 2 && takesThreeBytes(codes[from]) && takesThreeBytes(codes[from + 1])) {
    for (; from < to; from++) {
      target[at++] = 0xe0 | (codes[from] >> 12)
      target[at++] = 0x80 | ((codes[from] >> 6) & 0x3f)
      target[at++] = 0x80 | (codes[from] & 0x3f)
    }
    return at
  }
  return at + target.write(keyOf(textOf(codes, from, to)), at)
}

const takesThreeBytes = (code: number): boolean => code >= 0x800 && code <= 0xffff

export function wordOf(key: string): string {
  for (let at = 1; at < key.length; at++) {
    const code = key.charCodeAt(at)
    if (code <= LAST_MARKER) return key.slice(0, at - code + 1) + key.slice(at + 1)
  }
  return key
}

export const isMarker = (byte: number): boolean => byte <= LAST_MARKER

/** Orders two keys as the dictionary does. */
export function compareKeys(
  a: Uint8Array,
  aStart: number,
  aEnd: number,
  b: Uint8Array,
  bStart: number,
  bEnd: number,
): number {
  for (; aStart < aEnd && bStart < bEnd; aStart++, bStart++) {
    if (a[aStart] !== b[bStart]) return a[aStart] - b[bStart]
  }
  return aEnd - aStart - (bEnd - bStart)
}
