import type { Vocabulary } from './vocabulary.ts'

/** Among shorter words nearly every slip makes another word. */
const SHORTEST = 4
/** From this length on, two slips still leave a word recognisable. */
const TWO_SLIPS_FROM = 8
const LONGEST = 32
/** A letter can be left out, doubled or swapped in one way, but added or replaced in 25. */
const PLAIN_SLIP_ODDS = 20
const ALPHABET = [...'abcdefghijklmnopqrstuvwxyz']

/** The indexed words that `typed` may be a misspelling of: the nearest first, and among those the likeliest. */
export function respell(typed: string, vocabulary: Vocabulary): string[] {
  if (typed.length < SHORTEST || typed.length > LONGEST || !/^[a-z]+$/.test(typed)) return []
  const allowed = typed.length >= TWO_SLIPS_FROM ? 2 : 1
  const found = new Map<string, { slips: number; weight: number }>()
  for (const prefix of prefixesFor(typed)) {
    for (const [word, documents] of vocabulary.startingWith(prefix)) {
      if (Math.abs(word.length - typed.length) > allowed || word === typed || !/^[a-z]+$/.test(word)) continue
      const slips = slipsBetween(typed, word)
      if (slips <= allowed)
        found.set(word, { slips, weight: documents * (isPlainSlip(typed, word) ? PLAIN_SLIP_ODDS : 1) })
    }
  }
  return [...found].sort(([, a], [, b]) => a.slips - b.slips || b.weight - a.weight).map(([word]) => word)
}

/** Whether no letter was typed that the word does not have. */
function isPlainSlip(typed: string, word: string): boolean {
  const sorted = (text: string): string => [...text].sort().join('')
  const undoubled = (text: string): string => text.replace(/(.)\1/g, '$1')
  return typed.length < word.length || sorted(typed) === sorted(word) || undoubled(typed) === undoubled(word)
}

/**
 * Spares reading the whole vocabulary. A word one slip away has one of these beginnings, and so has a word two
 * slips away unless both are in its first four letters or so.
 */
function prefixesFor(typed: string): Set<string> {
  const head = typed.slice(0, 4)
  const prefixes = new Set([head.slice(0, 2)])
  for (const at of [0, 1]) {
    const [before, rest] = [head.slice(0, at), head.slice(at)]
    prefixes.add(before + rest.slice(1)).add(before + rest[1] + rest[0] + rest.slice(2))
    for (const letter of ALPHABET) prefixes.add(before + letter + rest).add(before + letter + rest.slice(1))
  }
  return prefixes
}

/** The fewest insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
function slipsBetween(a: string, b: string): number {
  let older: number[] = []
  let previous = Array.from({ length: b.length + 1 }, (_, at) => at)
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1))
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], older[j - 2] + 1)
    }
    older = previous
    previous = row
  }
  return previous[b.length]
}
