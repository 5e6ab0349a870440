import type { Total } from '../query/candidates.ts'
import { byRank, type Candidate } from './candidate.ts'
import { Duplicates } from './duplicates.ts'
import type { Retrieval } from './retrieval.ts'
import { MAX_DEPTH } from './types.ts'

/** How many of the engine's best are rescored. Twice as many gained 0.001 in nDCG@10. */
export const WINDOW = 50
/** Folding reads on past duplicates, but never beyond this many matches. */
const MAX_READ = 2 * MAX_DEPTH

const FIRST_PAGE = 10
/** A site keeps this many places of the first page, and more only where no other site matches well. */
const SITE_PLACES = 4
/** To match well is to have this share of the score of the hit that gives way. */
const GOOD_SHARE = 0.6

export interface Ranker {
  /** Scores the candidates of the window. */
  score(window: readonly Candidate[]): void
  /** Weighs what only the text can tell. It may lower the score, and never raises it. */
  review?(candidate: Candidate): void
}

/**
 * The results of one query, in an order that depends on the query and the index alone, so that paging neither
 * repeats nor skips. It is worked out only as far as it is read.
 */
export class Listing {
  readonly hits: Candidate[] = []
  /** The sites that had hits moved down. */
  readonly crowdedSites = new Set<string>()
  /** What is left of the window, best first. */
  private waiting: Candidate[]
  private readonly reviewed = new Set<Candidate>()
  private readonly duplicates = new Duplicates()
  private readonly tail: Iterator<Candidate>
  /** How many matches there are, once all have been seen. */
  private matchCount?: number
  private foldedCount = 0

  constructor(
    private readonly retrieval: Retrieval,
    window: Candidate[],
    private readonly ranker: Ranker | undefined,
    private readonly folds: boolean,
  ) {
    if (window.length < WINDOW) this.matchCount = window.length
    else if (folds && ranker) window = window.concat(this.otherSites(window))
    ranker?.score(window)
    this.waiting = ranker ? window.toSorted(byRank) : [...window]
    this.tail = this.beyond(window)
  }

  /** Lists `count` hits, if there are that many. */
  extendTo(count: number): void {
    while (this.hits.length < count) {
      const next = this.takeFromWindow()
      if (!next) break
      this.hits.push(next)
      this.waiting = this.waiting.filter((other) => !this.foldInto(next, other))
    }
    while (this.hits.length < count) {
      const next = this.tail.next().value
      if (!next) break
      // Copies score alike, so they are never far apart.
      if (!this.hits.slice(-WINDOW).some((hit) => this.foldInto(hit, next))) this.hits.push(next)
    }
  }

  /** Matches, less the duplicates met so far. */
  total(): Total {
    const { value, exact } =
      this.matchCount === undefined ? this.retrieval.count() : { value: this.matchCount, exact: true }
    const unfolded = Math.max(value - this.foldedCount, this.hits.length + this.waiting.length)
    return { value: unfolded, exact: exact && (this.foldedCount === 0 || unfolded === this.hits.length) }
  }

  private foldInto(hit: Candidate, candidate: Candidate): boolean {
    if (!this.folds || !this.duplicates.isCopy(candidate, hit)) return false
    hit.duplicates.push(candidate.page.url)
    this.foldedCount++
    return true
  }

  private otherSites(window: readonly Candidate[]): Candidate[] {
    const { site, tier } = window[0]
    const wanted = FIRST_PAGE - SITE_PLACES - window.filter((other) => other.site !== site).length
    const good = GOOD_SHARE * window[SITE_PLACES].firstScore
    const last = window[WINDOW - 1]
    if (wanted <= 0 || last.tier !== tier || last.firstScore < good) return []
    return this.retrieval.elsewhere(site, tier, window, wanted).filter(({ firstScore }) => firstScore >= good)
  }

  private takeFromWindow(): Candidate | undefined {
    let next = this.bestWaiting(() => true)
    if (!next) return undefined
    if (this.folds && this.ranker && this.hits.length < FIRST_PAGE && this.isCrowded(next.site)) {
      const { site, tier, score } = next
      const other = this.bestWaiting(
        (one) => one.tier === tier && one.score >= GOOD_SHARE * score && !this.isCrowded(one.site),
      )
      if (other) this.crowdedSites.add(site)
      next = other ?? next
    }
    this.waiting.splice(this.waiting.indexOf(next), 1)
    return next
  }

  /** As a review only lowers a score, the best is known once it has been reviewed and is still ahead. */
  private bestWaiting(qualifies: (candidate: Candidate) => boolean): Candidate | undefined {
    for (;;) {
      const best = this.waiting.find(qualifies)
      if (!best || !this.ranker?.review || this.reviewed.has(best)) return best
      const { score } = best
      this.reviewed.add(best)
      this.ranker.review(best)
      if (best.score === score) return best
      this.waiting.sort(byRank)
    }
  }

  private isCrowded(site: string): boolean {
    let places = 0
    for (const hit of this.hits) if (hit.site === site) places++
    return places >= SITE_PLACES
  }

  /** The matches after the window, in the engine's order, with scores scaled to go on falling. */
  private *beyond(window: readonly Candidate[]): Generator<Candidate> {
    const listed = new Set(window.map(({ doc }) => doc))
    const lowest = window.toSorted(byRank).at(-1)?.score ?? 0
    const scale = lowest / (window[WINDOW - 1]?.firstScore || 1)
    for (let limit = WINDOW; this.matchCount === undefined && limit < MAX_READ; ) {
      limit = Math.min(MAX_READ, 4 * limit)
      const matches = this.retrieval.first(limit)
      if (matches.length < limit) this.matchCount = matches.length
      for (const candidate of matches) {
        if (listed.has(candidate.doc)) continue
        listed.add(candidate.doc)
        candidate.add('first pass', scale * candidate.firstScore)
        yield candidate
      }
    }
  }
}
