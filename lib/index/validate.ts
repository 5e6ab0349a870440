import type { IndexDocument } from './document.ts'
import { MAX_DOCUMENT_LENGTH } from './format.ts'

const isString = (value: unknown): boolean => typeof value === 'string'

function lengthOf(text: unknown, field: string): number {
  if (typeof text !== 'string') throw new TypeError(`"${field}" must be a string`)
  return text.length
}

function checkNumber(value: unknown, field: string): void {
  if (!Number.isFinite(value)) throw new TypeError(`"${field}" must be a number`)
}

/** Returns the number of characters that are indexed. */
function measure(document: IndexDocument): number {
  const { url, title, text, keywords, anchors, aside, comments, type, lang, category } = document
  let length = lengthOf(url, 'url') + lengthOf(title, 'title') + lengthOf(text, 'text')
  length +=
    lengthOf(anchors ?? '', 'anchors') + lengthOf(aside ?? '', 'aside') + lengthOf(comments ?? '', 'comments')
  lengthOf(type ?? '', 'type')
  lengthOf(lang ?? '', 'lang')
  lengthOf(category ?? '', 'category')
  checkNumber(document.id ?? 0, 'id')
  checkNumber(document.date ?? 0, 'date')
  checkNumber(document.linkScore ?? 0, 'linkScore')
  if (!keywords) return length
  if (!Array.isArray(keywords) || !keywords.every(isString))
    throw new TypeError('"keywords" must be an array of strings')
  return keywords.reduce((sum, keyword) => sum + keyword.length + 1, length)
}

/** Refuses what plain JavaScript may pass that would index wrongly. `number` counts from 1. */
export function validate(document: IndexDocument, number: number): void {
  let length: number
  try {
    length = measure(document ?? {})
  } catch (error) {
    throw new TypeError(`Document ${number}: ${(error as Error).message}`)
  }
  if (length > MAX_DOCUMENT_LENGTH) {
    throw new RangeError(
      `Document ${number} has ${length} characters, and the limit is ${MAX_DOCUMENT_LENGTH}`,
    )
  }
}
