import { ROOT, standardDictionary } from './dictionary.ts'
import { judgeReading, syllableTable } from './pinyin.ts'
import type { Vocabulary } from './vocabulary.ts'

/** Han text of the index that some pinyin spells. */
export interface Reading {
  /** One string where the documents hold all of it in a row, else the fewest that they do hold. */
  pieces: string[]
  score: number
}

interface Piece {
  text: string
  syllables: string[]
  documents: number
}

/** About twelve syllables. Nobody types more without noticing that the input method is off. */
const MAX_LETTERS = 48
const LONGEST_SYLLABLE = 6
/** The index's commonest characters of each syllable. Only yi, ji, yu and a few more have over 40 in common use. */
const CHARACTERS_PER_SYLLABLE = 40
/** Strings kept for each stretch of letters. The others may still grow into dictionary words: 记事 into 记事本. */
const BEAM = 6
/** A dictionary word beats an accidental neighbouring of characters that is twenty times as frequent. */
const WORD_BONUS = Math.log(20)
/** Paid once by a dictionary word, whose reading we may have guessed wrong, and twice by other strings. */
const UNUSUAL_READING_COST = Math.log(10)

/** Reads `chengdu`, `cheng du` or `xi'an` as text that the index holds, best first. A lone character is no reading. */
export function fromPinyin(typed: string, vocabulary: Vocabulary): Reading[] {
  const letters = typed
    .replace(/ü/g, 'v')
    .replace(/([ln])ue/g, '$1ve')
    .replace(/[\s'’]+/g, "'")
  if (letters.length > MAX_LETTERS || !/^[a-z][a-z']*$/.test(letters)) return []
  return new Lattice(letters, vocabulary).readingsFrom(0)
}

class Lattice {
  private readonly readings = new Map<number, Reading[]>()
  private readonly characters = new Map<string, Piece[]>()
  private readonly pairs = new Map<string, number>()
  /** At each offset, the syllables after which the remaining letters are syllables too. */
  private readonly syllables: { syllable: string; end: number }[][] = []
  private readonly vocabulary: Vocabulary

  constructor(letters: string, vocabulary: Vocabulary) {
    this.vocabulary = vocabulary
    for (let start = letters.length - 1; start >= 0; start--) {
      this.syllables[start] = []
      for (let stop = Math.min(letters.length, start + LONGEST_SYLLABLE); stop > start; stop--) {
        const syllable = letters.slice(start, stop)
        const end = letters[stop] === "'" ? stop + 1 : stop
        if (syllableTable().has(syllable) && this.syllables[end]?.length !== 0)
          this.syllables[start].push({ syllable, end })
      }
    }
  }

  readingsFrom(start: number): Reading[] {
    if (start === this.syllables.length) return [{ pieces: [], score: 0 }]
    const known = this.readings.get(start)
    if (known) return known
    const found: Reading[] = []
    for (const [end, pieces] of [...this.piecesFrom(start)].reverse()) {
      const scored = pieces
        .map((piece) => ({ piece, score: scoreOf(piece) }))
        .filter(({ score }) => score > -Infinity)
      const rest = scored.length > 0 ? this.readingsFrom(end)[0] : undefined
      if (!rest) continue
      for (const { piece, score } of scored)
        found.push({ pieces: [piece.text, ...rest.pieces], score: score + rest.score })
      if (end === this.syllables.length) break
    }
    found.sort((a, b) => a.pieces.length - b.pieces.length || b.score - a.score)
    this.readings.set(start, found)
    return found
  }

  /** The indexed strings that start at this letter, by where they end, shortest first. */
  private *piecesFrom(start: number): Generator<[end: number, pieces: Piece[]]> {
    const ending: Piece[][] = []
    for (const { syllable, end } of this.syllables[start]) ending[end] = [...this.charactersOf(syllable)]
    for (let at = start + 1; at < ending.length; at++) {
      if (!ending[at]) continue
      const longer = ending[at].filter(({ text }) => text.length > 1)
      const kept = longer.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, BEAM)
      yield [at, kept]
      const heads = [...kept, ...ending[at].filter(({ text }) => text.length === 1)]
      for (const { syllable, end } of this.syllables[at] ?? []) {
        const grown = [
          ...heads.flatMap((head) => this.grow(head, syllable)),
          ...longer.slice(BEAM).flatMap((head) => this.grow(head, syllable, true)),
        ]
        if (grown.length > 0) ending[end] = [...(ending[end] ?? []), ...grown]
      }
    }
  }

  private grow(head: Piece, syllable: string, wordsOnly = false): Piece[] {
    const grown: Piece[] = []
    for (const { text: character } of this.charactersOf(syllable)) {
      const text = head.text + character
      if (wordsOnly && standardDictionary().find(text) === ROOT) continue
      // Counting a longer string reads positions, so its last pair is asked first.
      const pair = text.slice(-2)
      const pairs = this.pairs.get(pair) ?? this.vocabulary.count(pair)
      this.pairs.set(pair, pairs)
      const documents = pairs > 0 && text.length > 2 ? this.vocabulary.count(text) : pairs
      if (documents > 0) grown.push({ text, syllables: [...head.syllables, syllable], documents })
    }
    return grown
  }

  private charactersOf(syllable: string): Piece[] {
    const characters =
      this.characters.get(syllable) ??
      (syllableTable().get(syllable) ?? [])
        .map((text) => ({ text, syllables: [syllable], documents: this.vocabulary.count(text) }))
        .filter(({ documents }) => documents > 0)
        .sort((a, b) => b.documents - a.documents)
        .slice(0, CHARACTERS_PER_SYLLABLE)
    this.characters.set(syllable, characters)
    return characters
  }
}

function weightOf({ text, documents }: Piece): number {
  return Math.log(documents) + (standardDictionary().has(text) ? WORD_BONUS : 0)
}

function scoreOf(piece: Piece): number {
  const reading = judgeReading(piece.text, piece.syllables)
  if (reading === 'wrong') return -Infinity
  if (reading === 'usual') return weightOf(piece)
  return weightOf(piece) - UNUSUAL_READING_COST * (standardDictionary().has(piece.text) ? 1 : 2)
}
