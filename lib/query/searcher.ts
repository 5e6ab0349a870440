import type { SegmentSource, StoredDocument } from '../index/document.ts'
import type { LabelColumn, NumberColumn } from '../index/format.ts'
import { tokensHash, urlHash } from '../index/hashes.ts'
import { asSource } from '../index/merge-segments.ts'
import { lastAtMost } from '../index/sorted.ts'
import type { Heading } from '../index/store.ts'
import { type IndexedWord, vocabulary } from '../index/vocabulary.ts'
import type { Lexicon } from '../text/lexicon.ts'
import type { Term } from '../text/terms.ts'
import { Tokenizer } from '../text/tokenize.ts'
import { contains } from './bitmap.ts'
import { countMatches, type Total } from './candidates.ts'
import { Collector, type Scored } from './collector.ts'
import { type Condition, needsOneOf } from './condition.ts'
import { matcherOf } from './matcher.ts'
import { fullMatch, planQuery, type WeightedTerm } from './plan.ts'
import { partialMatch, unionMatch } from './plan-partial.ts'
import { Ranking, SCORE_UNIT } from './rank.ts'
import { type Order, select } from './select.ts'
import { Snapshot } from './snapshot.ts'
import { TermView } from './term-view.ts'

/** Holds the lists of a million pages' frequent queries, and leaves the process well under 1.5 GB. */
const DEFAULT_CACHE_BYTES = 768 << 20

const tokenizer = new Tokenizer()

export interface SearcherOptions {
  /** The memory that decoded lists may take. */
  cacheBytes?: number
}

export interface TopOptions {
  /** Defaults to 10. */
  limit?: number
  /** `and` ranks the pages with all words, `or` those with any. By default full matches come first, then partial ones. */
  operator?: 'and' | 'or'
  lexicon?: Lexicon
}

export interface Hit extends Scored {
  /** Not told apart under `operator: 'or'`. */
  match?: 'full' | 'partial'
}

export interface RankRequest {
  terms: readonly WeightedTerm[]
  condition: Condition
  limit: number
  /** A further test, asked only of documents that would be kept. It must not rank or select. */
  accept?: (doc: number) => boolean
}

/**
 * Searches a set of segments. Every method is synchronous, so `refresh` falls between two searches.
 * Document numbers hold until then.
 */
export class Searcher {
  /** Rises with each `refresh`. */
  version = 0
  private snapshot: Snapshot
  private isClosed = false
  private readonly cacheBytes: number
  private readonly collector = new Collector()

  constructor(
    sources: readonly (string | SegmentSource)[],
    { cacheBytes = DEFAULT_CACHE_BYTES }: SearcherOptions = {},
  ) {
    this.cacheBytes = cacheBytes
    this.snapshot = new Snapshot(sources.map(asSource), cacheBytes)
  }

  /** Live documents. */
  get size(): number {
    return this.snapshot.size
  }

  /** Of a title and text together, in positions, roughly. */
  get averageLength(): number {
    return this.snapshot.averageLength
  }

  /** Swaps in other segments and deletions; give the largest segments first. If it throws, nothing has changed. */
  refresh(sources: readonly (string | SegmentSource)[]): void {
    const previous = this.snapshot
    this.snapshot = new Snapshot(sources.map(asSource), this.cacheBytes, previous)
    previous.release()
    this.version++
  }

  top(query: string, { limit = 10, operator, lexicon }: TopOptions = {}): { hits: Hit[] } {
    if (this.isClosed) throw new Error('The searcher is closed')
    if (operator !== undefined && operator !== 'and' && operator !== 'or') {
      throw new RangeError(`operator must be 'and' or 'or', not '${operator}'`)
    }
    const plan = planQuery(query, lexicon)
    const { terms } = plan
    if (operator === 'or') return { hits: this.rank({ terms, condition: unionMatch(plan), limit }) }
    const full = this.rank({ terms, condition: fullMatch(plan), limit })
    const hits = full.map(({ doc, score }): Hit => ({ doc, score, match: 'full' }))
    if (operator === 'and' || hits.length === limit || plan.words.length === 0) return { hits }
    const listed = new Set(full.map((hit) => hit.doc))
    for (const { doc, score } of this.rank({ terms, condition: partialMatch(plan), limit })) {
      if (hits.length < limit && !listed.has(doc)) hits.push({ doc, score, match: 'partial' })
    }
    return { hits }
  }

  /** The best matches by BM25. Those that have none of the terms come last, by link score, and score 0. */
  rank({ terms, condition, limit, accept }: RankRequest): Scored[] {
    const { partitions, partitionBases, size } = this.snapshot
    if (!this.startCollecting(limit)) return []
    const ranking = new Ranking(partitions, size, terms, condition)
    for (let index = 0; index < partitions.length; index++)
      ranking.collect(index, partitionBases[index], accept, this.collector)
    const best = this.collector.finish(SCORE_UNIT)
    if (best.length === limit || needsOneOf(condition, ranking.terms)) return best
    const listed = new Set(best.map((hit) => hit.doc))
    const others = this.select(
      condition,
      limit - best.length,
      'linkScore',
      (doc) => !listed.has(doc) && (accept?.(doc) ?? true),
    )
    return best.concat(others.map((doc) => ({ doc, score: 0 })))
  }

  /** The first matches in an order other than by score. */
  select(condition: Condition, limit: number, order: Order, accept?: (doc: number) => boolean): number[] {
    const { partitions, partitionBases } = this.snapshot
    if (!this.startCollecting(limit)) return []
    partitions.forEach((partition, index) => {
      select(partition, partitionBases[index], condition, order, accept, this.collector)
    })
    return this.collector.finish(1).map((hit) => hit.doc)
  }

  count(condition: Condition): Total {
    const totals = this.snapshot.partitions.map((partition) => countMatches(condition, partition))
    return {
      value: totals.reduce((sum, total) => sum + total.value, 0),
      exact: totals.every((total) => total.exact),
    }
  }

  /** A test of whether a document is live and meets the condition. */
  matcher(condition: Condition): (doc: number) => boolean {
    const { partitions, partitionBases } = this.snapshot
    const matchers = partitions.map((partition) => matcherOf(condition, partition))
    return (doc) => {
      const index = lastAtMost(partitionBases, doc)
      const partitionDoc = doc - partitionBases[index]
      return contains(partitions[index].live, partitionDoc) && matchers[index](partitionDoc)
    }
  }

  term(term: Term): TermView {
    return new TermView(this.snapshot, term)
  }

  *words(prefix = ''): Generator<IndexedWord> {
    yield* vocabulary([...this.snapshot.segments], prefix)
  }

  document(doc: number): StoredDocument {
    const { segments, segmentBases } = this.snapshot
    const index = this.snapshot.segmentOf(doc)
    return segments[index].store.document(doc - segmentBases[index])
  }

  /** A document's value in a column, without unpacking its text. `date` is in seconds, or NaN. */
  number(doc: number, column: NumberColumn): number {
    const { segments, segmentBases } = this.snapshot
    const index = this.snapshot.segmentOf(doc)
    return segments[index].numbers(column)[doc - segmentBases[index]]
  }

  label(doc: number, column: LabelColumn): string {
    const { segments, segmentBases } = this.snapshot
    const index = this.snapshot.segmentOf(doc)
    const { codes, values } = segments[index].labels(column)
    return values[codes[doc - segmentBases[index]]]
  }

  /** The values that a column has, perhaps only in deleted documents. */
  labels(column: LabelColumn): string[] {
    return [...new Set(this.snapshot.segments.flatMap((segment) => segment.labels(column).values))].filter(
      Boolean,
    )
  }

  /** The live document with this URL. */
  find(url: string): number | undefined {
    for (const doc of this.snapshot.docsWith('urlHash', urlHash(url))) {
      if (this.document(doc).url === url) return doc
    }
    return undefined
  }

  /** Live documents whose whole title is this text, punctuation and folding aside. One in four billion others is too. */
  titled(text: string): Generator<number> {
    tokenizer.scan(text)
    return this.snapshot.docsWith('titleHash', tokensHash(tokenizer))
  }

  /** The paths of the segments, in order. */
  get paths(): string[] {
    return this.snapshot.segments.map((segment) => segment.file.path)
  }

  /** The live documents' titles and keywords in one segment. Like `words`, it may be read a little at a time. */
  *headings(path: string): Generator<Heading> {
    yield* this.snapshot.headings(path)
  }

  /** Whether the document of a heading still counts, and is still in that segment. */
  isLiveIn(path: string, place: number): boolean {
    return this.snapshot.isLiveIn(path, place)
  }

  close(): void {
    this.refresh([])
    this.isClosed = true
  }

  private startCollecting(limit: number): boolean {
    if (!Number.isInteger(limit) || limit < 0)
      throw new RangeError(`limit must be a whole number from 0, not ${limit}`)
    const capacity = Math.min(limit, this.size)
    this.collector.start(capacity)
    return capacity > 0
  }
}
