import { countBits } from '../index/bits.ts'

/** A set of documents: bit `doc & 31` of word `doc >> 5`. A word's 32 documents are a block. */
export type Bitmap = Int32Array

export const blockCount = (documents: number): number => (documents + 31) >> 5

export const contains = (bitmap: Bitmap, doc: number): boolean => (bitmap[doc >> 5] & (1 << doc)) !== 0

export function include(bitmap: Bitmap, doc: number): void {
  bitmap[doc >> 5] |= 1 << doc
}

export function everyDoc(documents: number): Bitmap {
  const bitmap = new Int32Array(blockCount(documents)).fill(-1)
  if (documents & 31) bitmap[bitmap.length - 1] = ~(-1 << documents)
  return bitmap
}

/** These three change `target` and return it. */
export function keepOnly(target: Bitmap, other: Bitmap): Bitmap {
  for (let block = 0; block < target.length; block++) target[block] &= other[block]
  return target
}

export function addAll(target: Bitmap, other: Bitmap): Bitmap {
  for (let block = 0; block < target.length; block++) target[block] |= other[block]
  return target
}

export function removeAll(target: Bitmap, other: Bitmap): Bitmap {
  for (let block = 0; block < target.length; block++) target[block] &= ~other[block]
  return target
}

export function sizeOf(bitmap: Bitmap): number {
  let size = 0
  for (let block = 0; block < bitmap.length; block++) size += countBits(bitmap[block])
  return size
}
