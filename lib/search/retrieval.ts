import type { Total } from '../query/candidates.ts'
import type { Scored } from '../query/collector.ts'
import { all, type Condition, filtered, isPlainTerm, not } from '../query/condition.ts'
import { fullMatch, type Plan, type WeightedTerm } from '../query/plan.ts'
import { partialMatch } from '../query/plan-partial.ts'
import type { Searcher } from '../query/searcher.ts'
import { Candidate, type Tier } from './candidate.ts'
import { MAX_DEPTH } from './types.ts'

export interface RetrievalOptions {
  order: 'score' | 'date' | 'index'
  fullOnly: boolean
  explain: boolean
}

const alternativesOf = (condition: Condition): readonly Condition[] =>
  condition.kind === 'any' ? condition.of.flatMap(alternativesOf) : [condition]

/** Asked at nearly every search of a single site, and the answer holds until the searcher is refreshed. */
const hostCounts = new WeakMap<Searcher, { version: number; count: number }>()

function countHosts(searcher: Searcher): number {
  let known = hostCounts.get(searcher)
  if (known?.version !== searcher.version) {
    known = { version: searcher.version, count: searcher.labels('host').length }
    hostCounts.set(searcher, known)
  }
  return known.count
}

/** What the engine finds for one query, before anything is rescored. */
export class Retrieval {
  private readonly full: Condition
  private readonly anyMatch: Condition

  constructor(
    private readonly searcher: Searcher,
    readonly plan: Plan,
    readonly options: RetrievalOptions,
  ) {
    this.full = fullMatch(plan)
    this.anyMatch = options.fullOnly || plan.words.length === 0 ? this.full : partialMatch(plan)
  }

  /** Full matches, then partial ones. A longer list begins with the shorter. */
  first(limit: number): Candidate[] {
    const full = this.take(this.full, 'full', limit)
    if (full.length === limit || this.anyMatch === this.full) return full
    return full.concat(this.besides(full, this.anyMatch, 'partial', limit - full.length))
  }

  /** Full matches that have this very title and are not listed yet. */
  titled(title: string, listed: readonly Candidate[], limit: number): Candidate[] {
    const found: Candidate[] = []
    let isFull: ((doc: number) => boolean) | undefined
    for (const doc of this.searcher.titled(title)) {
      isFull ??= this.searcher.matcher(this.full)
      if (listed.some((candidate) => candidate.doc === doc) || !isFull(doc)) continue
      if (found.push(this.candidate(doc, 'full', 0)) === limit) break
    }
    return found
  }

  /** The best full matches that also meet a condition, and are not listed yet. */
  meeting(condition: Condition, listed: readonly Candidate[], limit: number): Candidate[] {
    return this.besides(listed, all([this.full, condition]), 'full', limit)
  }

  /** The best matches of a tier that are not on this site. */
  elsewhere(host: string, tier: Tier, listed: readonly Candidate[], limit: number): Candidate[] {
    if (countHosts(this.searcher) === 1) return []
    const offSite = not(filtered({ name: 'site', host, path: '' }))
    return this.besides(listed, all([offSite, tier === 'full' ? this.full : this.anyMatch]), tier, limit)
  }

  /** The best matches of a condition that are not listed yet. */
  besides(
    listed: readonly Candidate[],
    condition: Condition,
    tier: Tier,
    limit: number,
    terms?: readonly WeightedTerm[],
  ): Candidate[] {
    const docs = new Set(listed.map(({ doc }) => doc))
    return this.take(condition, tier, limit, terms, (doc) => !docs.has(doc))
  }

  count(): Total {
    const { searcher, anyMatch } = this
    if (isPlainTerm(anyMatch)) return { value: searcher.term(anyMatch.terms[0]).df, exact: true }
    // More pages than anyone can page through are estimated, as if words occurred independently.
    const counts = alternativesOf(anyMatch).flatMap((one) =>
      isPlainTerm(one) ? searcher.term(one.terms[0]).df : [],
    )
    if (!counts.some((count) => count > MAX_DEPTH)) return searcher.count(anyMatch)
    const withNone = counts.reduce((share, count) => share * (1 - count / searcher.size), 1)
    return { value: Math.round(searcher.size * (1 - withNone)), exact: false }
  }

  private take(
    condition: Condition,
    tier: Tier,
    limit: number,
    terms: readonly WeightedTerm[] = this.plan.terms,
    accept?: (doc: number) => boolean,
  ): Candidate[] {
    const { searcher } = this
    const { order } = this.options
    const found: Scored[] =
      order === 'score'
        ? searcher.rank({ terms, condition, limit, accept })
        : searcher.select(condition, limit, order, accept).map((doc) => ({ doc, score: 0 }))
    return found.map(({ doc, score }) => this.candidate(doc, tier, score))
  }

  private candidate(doc: number, tier: Tier, firstScore: number): Candidate {
    return new Candidate(this.searcher, doc, tier, firstScore, this.options.explain ? [] : undefined)
  }
}
