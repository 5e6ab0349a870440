import type { Searcher } from '../../query/searcher.ts'
import { tokenize } from '../../text/tokenize.ts'
import { weighBoundaries } from '../boundaries.ts'
import type { Candidate } from '../candidate.ts'
import type { Ranker } from '../listing.ts'
import type { Needles } from '../needles.ts'
import type { Reading } from '../reading.ts'
import type { Role } from '../types.ts'
import { type Evidence, evidenceFor, shown } from './evidence.ts'
import { addFeedback } from './feedback.ts'
import { MAX_TERMS, Proximity } from './proximity.ts'

// The weights are round figures near the best for the mean nDCG@10 of five collections: see docs/ranking.md.
const ROLE_WEIGHTS: Record<Role, number> = {
  words: 1,
  characters: 1,
  pairs: 0.1,
  'adjacent words': 0.1,
  'stop words': 0.5,
  'word forms': 0.1,
  parts: 0.3,
  synonyms: 1,
}
const TITLE_WEIGHT = 0.1
const TITLE_SHARE_WEIGHT = 0.1
const OPENING_WEIGHT = 0.2
/** A term this many positions into the text counts half as much as one that opens it. */
const OPENING_LENGTH = 30
const PASSAGE_WEIGHT = 0.2
const NEARNESS_WEIGHT = 0.8
/** The best-linked page gains this share: enough to order pages that match alike, too little to beat a better match. */
const LINK_WEIGHT = 0.2

const wordsOf = (text: string): string =>
  tokenize(text)
    .map((token) => token.text)
    .join(' ')

const bestOf = (window: readonly Candidate[]): number =>
  window.reduce((best, { score }) => Math.max(best, score), 0)

/** The default model: BM25 over characters and stems, with where the words stand, exact titles and links. */
export class Bm25 implements Ranker {
  private readonly evidence: Evidence[]
  /** The terms whose positions are read: words and pairs, as a common character's are dear to load. */
  private readonly placed: Evidence[]
  private readonly widths: number[]
  private readonly proximity: Proximity
  private readonly wantedLength: number

  constructor(
    private readonly searcher: Searcher,
    private readonly reading: Reading,
    private readonly needles: Needles,
  ) {
    this.evidence = evidenceFor(searcher, reading)
    this.placed = this.evidence
      .filter(({ role }) => role === 'words' || role === 'pairs')
      .sort((a, b) => b.rarity - a.rarity)
      .slice(0, MAX_TERMS)
    this.widths = this.placed.map(({ role }) => (role === 'pairs' ? 2 : 1))
    this.proximity = new Proximity(this.placed.map(({ rarity }) => rarity))
    this.wantedLength = (tokenize(reading.wanted).at(-1)?.position ?? -2) + 1
  }

  score(window: readonly Candidate[]): void {
    const titled: Candidate[] = []
    this.scoreFrequencies(window)
    for (const candidate of window) {
      const inTitle = this.scorePlaces(candidate)
      candidate.add('links', LINK_WEIGHT * candidate.linkScore * candidate.score)
      if (inTitle && candidate.titleLength === this.wantedLength) titled.push(candidate)
    }
    // Chinese gains nothing from feedback on average, and it took a tenth of a search's time.
    if (!this.evidence.some(({ role }) => role === 'characters'))
      addFeedback(this.searcher, window, bestOf(window))
    if (this.reading.expression) this.scoreExpression(window)
    this.scoreTypedWords(window)
    if (titled.length > 0) this.scoreTitles(titled, bestOf(window))
  }

  review(candidate: Candidate): void {
    weighBoundaries(candidate, this.needles.marker('full'), this.needles.coverage)
  }

  private scoreFrequencies(window: readonly Candidate[]): void {
    for (const { role, view, rarity, emphasis } of this.evidence) {
      const weight = ROLE_WEIGHTS[role] * emphasis * rarity
      const detail = shown(view.term)
      for (const candidate of window) candidate.add(role, weight * view.impact(candidate.doc), detail)
    }
  }

  /** Answers whether the title has any of the terms. */
  private scorePlaces(candidate: Candidate): boolean {
    const { placed, proximity, widths } = this
    const { doc, titleLength, textLength } = candidate
    const textEnd = titleLength + 1 + textLength
    let titleRarity = 0
    let titleWidth = 0
    let opening = 0
    proximity.clear()
    for (let term = 0; term < placed.length; term++) {
      const { view, rarity } = placed[term]
      if (view.impact(doc) === 0) continue
      const positions = view.positions(doc)
      let index = 0
      while (index < positions.length && positions[index] < titleLength) index++
      if (index > 0) {
        titleRarity += rarity
        titleWidth += widths[term]
      }
      if (index < positions.length && positions[index] < textEnd) {
        opening += rarity / (1 + (positions[index] - titleLength) / OPENING_LENGTH)
      }
      proximity.add(term, positions, textEnd)
    }
    const titleShare = titleWidth / Math.max(titleWidth, titleLength, 1)
    const lengthRatio = (titleLength + textLength) / this.searcher.averageLength
    candidate.add('title', TITLE_WEIGHT * titleRarity)
    candidate.add('title share', TITLE_SHARE_WEIGHT * titleRarity * titleShare)
    candidate.add('opening', OPENING_WEIGHT * opening)
    candidate.add('passage', PASSAGE_WEIGHT * proximity.bestPassage())
    candidate.add('proximity', NEARNESS_WEIGHT * proximity.nearness(widths, 0.6 + 0.6 * lengthRatio))
    return titleRarity > 0
  }

  private scoreExpression(window: readonly Candidate[]): void {
    const best = bestOf(window)
    for (const candidate of window) {
      if (candidate.tier === 'full' && this.needles.hasExpression(candidate.doc))
        candidate.add('expression', best)
    }
  }

  /** A full match by the words as typed goes before every page that needs a synonym to be one. */
  private scoreTypedWords(window: readonly Candidate[]): void {
    const replaced = new Set(this.reading.plan.terms.flatMap(({ standsFor }) => standsFor ?? []))
    if (replaced.size === 0) return
    const views = [...replaced].map((term) => this.searcher.term(term))
    const best = bestOf(window)
    for (const candidate of window) {
      const isTyped = candidate.tier === 'full' && views.every((view) => view.impact(candidate.doc) > 0)
      if (isTyped) candidate.add('typed words', best)
    }
  }

  /** A title that is the query goes before every other page, and one that is so to the letter before those. */
  private scoreTitles(titled: readonly Candidate[], best: number): void {
    const { typed, wanted } = this.reading
    const words = wordsOf(wanted)
    for (const candidate of titled) {
      const title = candidate.page.title.trim()
      const closeness = title === typed.trim() ? 3 : title === wanted ? 2 : Number(wordsOf(title) === words)
      candidate.add('exact title', closeness * best)
    }
  }
}
