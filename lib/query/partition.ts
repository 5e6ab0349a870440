import type { Segment } from '../index/segment.ts'
import { startsOf } from '../index/sorted.ts'
import type { Term } from '../text/terms.ts'
import { type Bitmap, blockCount, contains, everyDoc, include, keepOnly } from './bitmap.ts'
import { decodeList } from './decode-list.ts'
import { type Filter, filterKey } from './filter.ts'
import { findFiltered } from './filter-docs.ts'
import { ListCache } from './list-cache.ts'
import { Norms } from './norms.ts'
import { PositionList } from './position-list.ts'
import type { PostingList } from './posting-list.ts'

/** Shares of the cache budget. Positions are the bulkier lists, but fewer queries need them. */
const POSTINGS_SHARE = 0.63
const POSITIONS_SHARE = 0.35
const FILTERS_SHARE = 0.02

/**
 * Segments searched as one: a term has a single cached list over all of them, so a warm query costs the same
 * however the documents fall into segments. Documents are numbered through the segments in order.
 */
export class Partition {
  /** Documents, deleted ones included. */
  readonly size: number
  /** Each segment's first document, and then `size`. */
  readonly bases: Int32Array
  live: Bitmap
  liveCount: number
  /** Of the live documents' titles and texts. */
  liveLength = 0
  private readonly lists: ListCache<Term, PostingList>
  private readonly positionLists: ListCache<Term, PositionList>
  private readonly filters: ListCache<Filter, { docs: Bitmap; bytes: number }>
  private readonly lengths: Int32Array
  private readonly totalLength: number = 0
  private readonly norms: Norms
  private deletionsVersion = 0
  private deleted: readonly (readonly number[])[] = []

  constructor(
    readonly segments: readonly Segment[],
    cacheBytes: number,
  ) {
    this.bases = startsOf(segments.map((segment) => segment.size))
    this.size = this.bases[segments.length]
    this.live = everyDoc(this.size)
    this.liveCount = this.size
    this.lengths = new Int32Array(this.size)
    segments.forEach((segment, index) => {
      const titles = segment.numbers('titleLength')
      const texts = segment.numbers('textLength')
      for (let doc = 0; doc < segment.size; doc++)
        this.lengths[this.bases[index] + doc] = titles[doc] + texts[doc]
    })
    for (const length of this.lengths) this.totalLength += length
    this.liveLength = this.totalLength
    this.norms = new Norms(this.lengths)
    this.lists = new ListCache(POSTINGS_SHARE * cacheBytes, (term) =>
      decodeList(term, segments, this.bases, this.norms),
    )
    this.positionLists = new ListCache(
      POSITIONS_SHARE * cacheBytes,
      (term) => new PositionList(term, segments),
    )
    this.filters = new ListCache(FILTERS_SHARE * cacheBytes, (filter) => this.findDocs(filter))
  }

  /** `deleted` lists ids for each segment. Cached lists stay valid, as they include deleted documents. */
  setDeletions(deleted: readonly (readonly number[])[]): void {
    const isSame = (ids: readonly number[], before: readonly number[] = []): boolean =>
      ids.length === before.length && ids.every((id, at) => id === before[at])
    if (deleted.every((ids, index) => isSame(ids, this.deleted[index]))) return
    const live = everyDoc(this.size)
    this.liveCount = this.size
    this.liveLength = this.totalLength
    deleted.forEach((ids, index) => {
      const remove = (segmentDoc: number): void => {
        const doc = this.bases[index] + segmentDoc
        if (!contains(live, doc)) return
        live[doc >> 5] ^= 1 << doc
        this.liveCount--
        this.liveLength -= this.lengths[doc]
      }
      for (const id of ids) for (const doc of this.segments[index].keyIndex('id').docs(id)) remove(doc)
    })
    this.live = live
    this.deleted = deleted.map((ids) => [...ids])
    this.deletionsVersion++
  }

  setAverageLength(averageLength: number): void {
    if (averageLength === this.norms.averageLength) return
    this.norms.setAverageLength(averageLength)
    this.lists.clear()
  }

  list(term: Term): PostingList {
    return this.lists.get(term, term)
  }

  positions(term: Term): PositionList {
    return this.positionLists.get(term, term)
  }

  /** How many live documents are in the list. */
  frequency(list: PostingList): number {
    return this.liveCount === this.size ? list.count : list.countLive(this.live, this.deletionsVersion)
  }

  /** The documents that pass a filter, deleted ones included. Not to be changed. */
  passing(filter: Filter): Bitmap {
    return this.filters.get(filterKey(filter), filter).docs
  }

  /** The live documents that pass all the filters. Not to be changed. */
  livePassing(filters: readonly Filter[]): Bitmap {
    if (filters.length === 0) return this.live
    if (filters.length === 1 && this.liveCount === this.size) return this.passing(filters[0])
    return filters.reduce((docs: Bitmap, filter) => keepOnly(docs, this.passing(filter)), this.live.slice())
  }

  private findDocs(filter: Filter): { docs: Bitmap; bytes: number } {
    const docs = new Int32Array(blockCount(this.size))
    this.segments.forEach((segment, index) => {
      const base = this.bases[index]
      findFiltered(segment, filter, (doc) => include(docs, base + doc))
    })
    return { docs, bytes: docs.byteLength }
  }
}
