import { ANCHORS, ASIDE, countIn, KEYWORDS, TITLE, URL_WORDS } from '../index/fields.ts'

/**
 * BM25 over fields. A term's weighted frequency in a document is saturated into one byte, its impact,
 * when the list is decoded; idf is applied for each query. Nothing here is stored, so tuning needs no reindex.
 */
const K1 = 1.2
const B = 0.75
/** Added to every length: among texts of a sentence or two, the shorter is hardly more to the point. */
const LENGTH_PADDING = 30
/** These occurrences weigh the same in a long page as in a short one. */
const TITLE_BONUS = 1.5
const KEYWORD_BONUS = 0.5
const ANCHOR_BONUS = 0.5
const URL_BONUS = 0.5
/** Against 1 for an occurrence in the title or text. */
const ASIDE_WEIGHT = 0.2

export const MAX_IMPACT = 255

/** Lengths are rounded to steps of 7% and kept in a byte, so that a million documents' fit the processor's cache. */
const LENGTH_STEPS = 10
export const lengthClass = (length: number): number => Math.round(LENGTH_STEPS * Math.log2(1 + length))

/** What an occurrence counts for in a document whose title and text have a length of this class. */
export function lengthFactor(ofClass: number, averageLength: number): number {
  const length = 2 ** (ofClass / LENGTH_STEPS) - 1
  return Math.fround(1 / (1 - B + (B * (length + LENGTH_PADDING)) / (averageLength + LENGTH_PADDING)))
}

export function weightedFrequency(frequency: number, fields: number, factor: number): number {
  if (fields === 0) return frequency * factor
  const keywords = countIn(fields, KEYWORDS)
  const anchors = countIn(fields, ANCHORS)
  const url = countIn(fields, URL_WORDS)
  const aside = countIn(fields, ASIDE)
  const body = frequency - keywords - anchors - url - aside + ASIDE_WEIGHT * aside
  return (
    body * factor +
    TITLE_BONUS * countIn(fields, TITLE) +
    KEYWORD_BONUS * keywords +
    ANCHOR_BONUS * anchors +
    URL_BONUS * url
  )
}

/** From 1 to `MAX_IMPACT`. */
export const impactOf = (weighted: number): number =>
  ((((MAX_IMPACT - 1) * weighted) / (weighted + K1)) | 0) + 1

export const idf = (frequency: number, documents: number): number =>
  Math.log(1 + (documents - frequency + 0.5) / (frequency + 0.5))

/** Rounded to steps of a fifth, so that a commit seldom changes it and with it every cached impact. */
export const averageLength = (totalLength: number, documents: number): number =>
  2 ** (Math.round(4 * Math.log2(Math.max(1, totalLength / Math.max(1, documents)))) / 4)
