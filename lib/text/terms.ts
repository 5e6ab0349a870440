import { stem } from 'porter2'

/**
 * A term names a posting list: an ideograph, a pair of them, a stem (all the forms of a word),
 * or `=` and a word (that form alone).
 */
export type Term = string

const EXACT = '='

/** The term for every form of a folded word. */
export function stemOf(word: string): Term {
  const last = word.charCodeAt(word.length - 1)
  return word.length > 2 && last >= 0x61 && last <= 0x7a ? stem(word) : word
}

/** The term for one form of a folded word. */
export const exactly = (word: string): Term => EXACT + word

/** The word of a term made by `exactly`. */
export const exactWord = (term: Term): string | undefined => (term[0] === EXACT ? term.slice(1) : undefined)
