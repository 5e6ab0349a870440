import type { Dictionary } from './dictionary.ts'
import { fold } from './fold.ts'
import { HAN_RUNS } from './han.ts'
import { likeliestCuts } from './likeliest-path.ts'
import { STOP_WORDS } from './stop-words.ts'

export interface Candidate {
  word: string
  count: number
  /** The mutual information of its two most loosely bound parts, in bits. */
  cohesion: number
  /** The entropy of its neighbours on the side where they vary less, in bits. */
  entropy: number
  score: number
  example: string
}

const MAX_PIECES = 5
const MAX_LENGTH = 8
/** Below this, neither measure can be told from chance. */
const MIN_COUNT = 4
/** One bit is two neighbours that are equally usual. */
const MIN_ENTROPY = 1
/** More than this only tells of a higher count. */
const ENOUGH_ENTROPY = 4
/** As a share of the most that two parts so rare could have, which they reach by never standing apart. */
const MIN_COHESION = 0.3
const EXAMPLE_PIECES = 6
/** Stands for whatever lies between two runs of Han characters. */
const EDGE = 0

/**
 * Finds words that a dictionary lacks. The dictionary cuts such a word into pieces, which then stand together far
 * more often than chance would have it (mutual information), among ever different neighbours (boundary entropy).
 */
export class WordFinder {
  private readonly pieces = ['']
  private readonly numbers = new Map<string, number>()
  /** All that has been read, as numbers of pieces. */
  private readonly text = [EDGE]
  private readonly lines = new Set<string>()

  constructor(private readonly dictionary: Dictionary) {}

  /** A line counts once, however many pages repeat it. */
  read(page: string): void {
    for (const line of fold(page).split('\n')) {
      if (this.lines.has(line)) continue
      for (const { 0: run } of line.matchAll(HAN_RUNS)) {
        this.lines.add(line)
        let start = 0
        for (const end of likeliestCuts(this.dictionary, run)) {
          this.text.push(this.numberOf(run.slice(start, end)))
          start = end
        }
        this.text.push(EDGE)
      }
    }
  }

  /** Best first. */
  candidates(): Candidate[] {
    const counts = new Map<string, number>()
    const free: { pieces: string[]; count: number; entropy: number; first: number }[] = []
    const visit = (places: number[], pieces: string[]): void => {
      const count = places.length
      const word = pieces.join('')
      counts.set(word, (counts.get(word) ?? 0) + count)
      const following = this.groupBy(places, pieces.length)
      if (this.mayBeWord(pieces, word)) {
        const entropy = Math.min(entropyOf(following, count), entropyOf(this.groupBy(places, -1), count))
        if (entropy >= MIN_ENTROPY) free.push({ pieces, count, entropy, first: places[0] })
      }
      for (const [next, longer] of pieces.length < MAX_PIECES ? following : []) {
        const fits = pieces.length === 0 || word.length + this.pieces[next].length <= MAX_LENGTH
        if (next !== EDGE && longer.length >= MIN_COUNT && fits) visit(longer, [...pieces, this.pieces[next]])
      }
    }
    visit([...this.text.keys()], [])

    const found = new Map<string, Candidate>()
    for (const { pieces, count, entropy, first } of free) {
      const cohesion = cohesionOf(pieces, counts, this.text.length)
      const share = cohesion / Math.log2(this.text.length / count)
      const word = pieces.join('')
      if (share < MIN_COHESION) continue
      const example = this.around(first, pieces.length)
      found.set(word, {
        word,
        count,
        cohesion,
        entropy,
        score: share * Math.min(entropy, ENOUGH_ENTROPY),
        example,
      })
    }
    return [...found.values()].sort((a, b) => b.score - a.score)
  }

  private numberOf(piece: string): number {
    let number = this.numbers.get(piece)
    if (number === undefined) {
      number = this.pieces.push(piece) - 1
      this.numbers.set(piece, number)
    }
    return number
  }

  /** The places, by the piece that stands `offset` further on. */
  private groupBy(places: number[], offset: number): Map<number, number[]> {
    const groups = new Map<number, number[]>()
    for (const place of places) {
      const piece = this.text[place + offset]
      const group = groups.get(piece)
      if (group) group.push(place)
      else groups.set(piece, [place])
    }
    return groups
  }

  private mayBeWord(pieces: string[], word: string): boolean {
    return (
      pieces.length > 1 &&
      !this.dictionary.has(word) &&
      !pieces.some((piece) => piece === '的' || (piece.length > 1 && STOP_WORDS.has(piece)))
    )
  }

  private around(place: number, length: number): string {
    const shown = this.text.slice(Math.max(0, place - EXAMPLE_PIECES), place + length + EXAMPLE_PIECES)
    return shown
      .map((piece) => (piece === EDGE ? ' ' : this.pieces[piece]))
      .join('')
      .trim()
  }
}

/** Punctuation is the surest edge that a word can have, so each counts as a neighbour never seen before. */
function entropyOf(neighbours: Map<number, number[]>, total: number): number {
  let entropy = 0
  for (const [piece, { length }] of neighbours)
    entropy += (length / total) * Math.log2(piece === EDGE ? total : total / length)
  return entropy
}

function cohesionOf(pieces: string[], counts: Map<string, number>, total: number): number {
  const countOf = (start: number, end?: number): number =>
    counts.get(pieces.slice(start, end).join('')) ?? total
  let likeliest = 0
  for (let cut = 1; cut < pieces.length; cut++)
    likeliest = Math.max(likeliest, countOf(0, cut) * countOf(cut))
  return Math.log2((countOf(0) * total) / likeliest)
}
