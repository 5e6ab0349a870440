import { insertInOrder } from '../index/sorted.ts'
import type { Term } from '../text/terms.ts'
import { offerChampions } from './champions.ts'
import type { Collector } from './collector.ts'
import { type Condition, isPlainTerm } from './condition.ts'
import type { Filter } from './filter.ts'
import { idf, MAX_IMPACT } from './impact.ts'
import { type Matcher, verifierOf } from './matcher.ts'
import { offerDense } from './offer-dense.ts'
import { offerSparse } from './offer-sparse.ts'
import type { Partition } from './partition.ts'
import type { WeightedTerm } from './plan.ts'
import type { PostingList } from './posting-list.ts'
import type { Scorer } from './scorer.ts'

/** Weights are whole multiples of 1/64, which keeps the score of the longest query within 30 bits. */
const WEIGHT_SCALE = 64
const MAX_SCORE = 2 ** 30
/** Turns a collected score into idf times an impact from 0 to 1, summed. */
export const SCORE_UNIT = 1 / (WEIGHT_SCALE * MAX_IMPACT)

/** A union's candidates nearly all verify, so it gains more from a rising threshold than from a long wait. */
const UNION_BATCH = 16
/** A phrase's candidates mostly fail. A scan of dense lists still needs a threshold before it ends. */
const DENSE_INTERSECTION_BATCH = 256

function batchSize({ list, isRequired }: Scorer): number {
  if (!isRequired) return UNION_BATCH
  return list.isDense ? DENSE_INTERSECTION_BATCH : list.count
}

/** Ranks one condition by one set of terms. */
export class Ranking {
  readonly terms: Term[] = []
  private readonly weights: number[] = []
  /** For each term, its list in each partition. */
  private readonly lists: PostingList[][] = []
  private readonly isRequired: boolean[] = []
  private readonly filters: Filter[] = []
  /** What the lists alone do not settle. */
  private readonly unsettled: Condition[] = []

  constructor(
    private readonly partitions: readonly Partition[],
    private readonly documents: number,
    terms: readonly WeightedTerm[],
    condition: Condition,
  ) {
    for (const term of terms) this.addTerm(term)
    const most = Math.floor(MAX_SCORE / MAX_IMPACT / Math.max(1, this.terms.length))
    for (let index = 0; index < this.weights.length; index++) {
      this.weights[index] = Math.max(1, Math.min(most, Math.round(WEIGHT_SCALE * this.weights[index])))
    }
    this.require(condition)
  }

  /** Offers the matches in one partition that have at least one of the terms. */
  collect(index: number, base: number, accept: Matcher | undefined, collector: Collector): void {
    const partition = this.partitions[index]
    const scorers = this.scorers(index)
    if (scorers.length === 0) return
    const [lead] = scorers
    const allowed = partition.livePassing(this.filters)
    const verify = verifierOf(this.unsettled, partition, base, accept)
    let sparse = 0
    while (sparse < scorers.length && !scorers[sparse].list.isDense) sparse++
    collector.enter(base, verify, batchSize(lead))
    if (
      scorers.length === 1 &&
      !verify &&
      offerChampions(lead.list.champions(), lead.weight, allowed, collector)
    )
      return
    if (sparse > 0) offerSparse(scorers, sparse, allowed, collector)
    if (sparse < scorers.length && (sparse === 0 || !lead.isRequired))
      offerDense(scorers, sparse, allowed, collector)
  }

  private addTerm({ term, weight, standsFor }: WeightedTerm): void {
    let index = this.terms.indexOf(term)
    if (index < 0) {
      index = this.terms.push(term) - 1
      this.weights.push(0)
      this.lists.push(this.listsOf(term))
      this.isRequired.push(false)
    }
    let rarity = this.idf(this.lists[index])
    if (standsFor) for (const typed of standsFor) rarity = Math.min(rarity, this.idf(this.listsOf(typed)))
    this.weights[index] += weight * rarity
  }

  private listsOf(term: Term): PostingList[] {
    const lists: PostingList[] = []
    for (const partition of this.partitions) lists.push(partition.list(term))
    return lists
  }

  private idf(lists: readonly PostingList[]): number {
    let frequency = 0
    for (let index = 0; index < lists.length; index++)
      frequency += this.partitions[index].frequency(lists[index])
    return idf(frequency, this.documents)
  }

  private require(condition: Condition): void {
    if (condition.kind === 'all') {
      for (const part of condition.of) this.require(part)
    } else if (condition.kind === 'filter') {
      this.filters.push(condition.filter)
    } else if (condition.kind === 'phrase') {
      let isScored = false
      for (const term of condition.terms) {
        const index = this.terms.indexOf(term)
        isScored = index >= 0
        if (isScored) this.isRequired[index] = true
      }
      if (!isScored || !isPlainTerm(condition)) this.unsettled.push(condition)
    } else if (condition.kind !== 'any' || !this.isEachTermAmong(condition.of)) {
      this.unsettled.push(condition)
    }
  }

  private isEachTermAmong(alternatives: readonly Condition[]): boolean {
    return this.terms.every((term) =>
      alternatives.some((part) => isPlainTerm(part) && part.terms[0] === term),
    )
  }

  /** Sparse terms first. Of each kind the required ones lead, shortest first; the others follow by falling bound. None if a required term is absent. */
  private scorers(partition: number): Scorer[] {
    const scorers: Scorer[] = []
    for (let index = 0; index < this.terms.length; index++) {
      const list = this.lists[index][partition]
      const weight = this.weights[index] | 0
      const isRequired = this.isRequired[index]
      if (list.count > 0)
        insertInOrder(scorers, { list, weight, bound: weight * list.maxImpact, isRequired }, precedes)
      else if (isRequired) return []
    }
    return scorers
  }
}

const stage = ({ list, isRequired }: Scorer): number => (list.isDense ? 2 : 0) + (isRequired ? 0 : 1)

function precedes(a: Scorer, b: Scorer): boolean {
  if (stage(a) !== stage(b)) return stage(a) < stage(b)
  return a.isRequired ? a.list.count < b.list.count : a.bound > b.bound
}
