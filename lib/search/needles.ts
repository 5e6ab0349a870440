import type { Phrase } from '../query/condition.ts'
import { partialMatch } from '../query/plan-partial.ts'
import type { Searcher } from '../query/searcher.ts'
import type { TermView } from '../query/term-view.ts'
import { fold } from '../text/fold.ts'
import { HAN_RUNS } from '../text/han.ts'
import type { Term } from '../text/terms.ts'
import type { Tier } from './candidate.ts'
import { Marker, type Needle } from './marks.ts'
import { isIdeographic, phrasesIn, type Reading } from './reading.ts'

/** In choosing a passage, a piece of a word counts for this share of what its rarity would. */
const PIECE_SHARE = 0.3
/** Prefers a passage with a run just as it was typed, among those with the same words. */
const TYPED_RUN_WEIGHT = 0.01

/** A phrase as a page writes it: its overlapping pairs joined into runs again. */
export function partsOf({ terms, offsets }: Phrase): Term[] {
  const parts: Term[] = []
  let sharedOffset = -1
  terms.forEach((term, index) => {
    const second = isIdeographic(term) ? [...term][1] : undefined
    if (second && offsets[index] === sharedOffset) parts[parts.length - 1] += second
    else parts.push(term)
    sharedOffset = second ? offsets[index] + 1 : -1
  })
  return parts
}

/** What to mark in the pages that one query finds. A weaker match has smaller pieces of the query marked. */
export class Needles {
  /** The coverage of a passage that has every word. */
  readonly coverage: number = 0
  readonly hasExpression: (doc: number) => boolean
  private readonly words: Needle[] = []
  private readonly rarest: TermView[] = []
  private readonly markers: Partial<Record<Tier, Marker>> = {}

  constructor(
    private readonly searcher: Searcher,
    private readonly reading: Reading,
  ) {
    this.hasExpression = reading.expression ? searcher.matcher(reading.expression) : () => false
    const { words, required } = reading.plan
    for (const condition of [...words.map((word) => word.condition), ...required]) {
      const phrases = phrasesIn(condition)
      if (phrases.length === 0) continue
      // Alternatives and synonyms are one word: a passage needs only one of them.
      const word = this.words.length
      const rarest = this.rarestIn(phrases[0])
      const weight = rarest.idf
      this.rarest.push(rarest)
      for (const phrase of phrases) this.words.push({ parts: partsOf(phrase), word, weight })
      this.coverage += weight
    }
  }

  /** The coverage at which to stop reading a page: that of the words which the index has for it. */
  coverageOf(doc: number): number {
    const words = this.rarest.reduce((sum, view) => sum + (view.impact(doc) > 0 ? view.idf : 0), 0)
    return words === this.coverage && this.hasExpression(doc) ? words + TYPED_RUN_WEIGHT : words
  }

  marker(tier: Tier): Marker {
    this.markers[tier] ??= new Marker(this.needles(tier))
    return this.markers[tier]
  }

  private needles(tier: Tier): Needle[] {
    const needles = new Map(this.words.map((needle) => [needle.parts.join(' '), needle]))
    const add = (parts: Term[], weight: number): void => {
      const key = parts.join(' ')
      if (!needles.has(key)) needles.set(key, { parts, word: -1 - needles.size, weight })
    }
    const { plan, wanted, expression } = this.reading
    if (expression) add(partsOf(expression), TYPED_RUN_WEIGHT)
    for (const run of fold(wanted).match(HAN_RUNS) ?? []) if (run.length > 2) add([run], TYPED_RUN_WEIGHT)
    if (tier === 'partial') {
      for (const phrase of phrasesIn(partialMatch(plan)))
        add(partsOf(phrase), PIECE_SHARE * this.rarestIn(phrase).idf)
    } else if (tier === 'characters') {
      for (const run of this.words.flatMap(({ parts }) => parts.filter(isIdeographic))) {
        for (const character of run) add([character], PIECE_SHARE * this.searcher.term(character).idf)
      }
    }
    return [...needles.values()]
  }

  private rarestIn({ terms }: Phrase): TermView {
    return terms.map((term) => this.searcher.term(term)).reduce((a, b) => (b.idf > a.idf ? b : a))
  }
}
