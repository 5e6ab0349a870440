import type { SegmentSource } from '../index/document.ts'
import { MAX_SEGMENT_DOCUMENTS, type NumberColumn } from '../index/format.ts'
import { Segment } from '../index/segment.ts'
import { lastAtMost, startsOf } from '../index/sorted.ts'
import type { Heading } from '../index/store.ts'
import { contains } from './bitmap.ts'
import { averageLength } from './impact.ts'
import { Partition } from './partition.ts'

/**
 * The last segments, up to this share of the documents, form a partition of their own. Commits and small merges
 * then replace only that one, and the lists cached for the bulk of the index survive them.
 */
const YOUNG_SHARE = 1 / 16
/** Even the empty list of a term that a small partition lacks takes room in its cache. */
const LEAST_CACHE_SHARE = 1 / 64

function group(segments: readonly Segment[], documents: number): Segment[][] {
  let settled = segments.length
  for (let young = 0; settled > 1 && young + segments[settled - 1].size <= YOUNG_SHARE * documents; ) {
    young += segments[--settled].size
  }
  const groups: Segment[][] = []
  let size = 0
  segments.forEach((segment, index) => {
    if (index === 0 || index === settled || size + segment.size > MAX_SEGMENT_DOCUMENTS) {
      groups.push([])
      size = 0
    }
    groups[groups.length - 1].push(segment)
    size += segment.size
  })
  return groups
}

const isSameGroup = (a: readonly Segment[], b: readonly Segment[]): boolean =>
  a.length === b.length && a.every((segment, index) => segment === b[index])

/** The segments and deletions that searches see. Documents are numbered through the segments in order. */
export class Snapshot {
  readonly segments: Segment[] = []
  readonly partitions: Partition[]
  /** Each segment's first document, and each partition's; both end with the number of documents. */
  readonly segmentBases: Int32Array
  readonly partitionBases: Int32Array
  /** Live documents. */
  readonly size: number
  readonly averageLength: number

  /** Takes over what it can from `previous`, which stays usable if this throws and must be released if not. */
  constructor(sources: readonly SegmentSource[], cacheBytes: number, previous?: Snapshot) {
    try {
      for (const { path, deleted = [] } of sources) {
        const open = previous?.segments.find(({ file }) => file.path === path && !file.isReplaced())
        open?.hold()
        this.segments.push(open ?? Segment.open(path))
        if (deleted.length > 0) this.segments[this.segments.length - 1].keyIndex('id')
      }
      this.segmentBases = startsOf(this.segments.map((segment) => segment.size))
      const documents = this.segmentBases[sources.length]
      this.partitions = group(this.segments, documents).map((segments) => {
        const share = segments.reduce((sum, segment) => sum + segment.size, 0) / Math.max(1, documents)
        const kept = previous?.partitions.find((partition) => isSameGroup(partition.segments, segments))
        return kept ?? new Partition(segments, cacheBytes * Math.max(share, LEAST_CACHE_SHARE))
      })
    } catch (error) {
      this.release()
      throw error
    }
    this.partitionBases = startsOf(this.partitions.map((partition) => partition.size))
    let next = 0
    for (const partition of this.partitions)
      partition.setDeletions(partition.segments.map(() => sources[next++].deleted ?? []))
    this.size = this.partitions.reduce((sum, partition) => sum + partition.liveCount, 0)
    const totalLength = this.partitions.reduce((sum, partition) => sum + partition.liveLength, 0)
    this.averageLength = averageLength(totalLength, this.size)
    for (const partition of this.partitions) partition.setAverageLength(this.averageLength)
  }

  /** The index of the segment that holds a document. */
  segmentOf(doc: number): number {
    if (!(Number.isInteger(doc) && doc >= 0 && doc < this.segmentBases[this.segments.length])) {
      throw new RangeError(`There is no document ${doc}`)
    }
    return lastAtMost(this.segmentBases, doc)
  }

  isLive(doc: number): boolean {
    const index = lastAtMost(this.partitionBases, doc)
    return contains(this.partitions[index].live, doc - this.partitionBases[index])
  }

  /** The live documents with this value in a column. */
  *docsWith(column: NumberColumn, value: number): Generator<number> {
    for (const [index, segment] of this.segments.entries()) {
      for (const doc of segment.keyIndex(column).docs(value)) {
        if (this.isLive(this.segmentBases[index] + doc)) yield this.segmentBases[index] + doc
      }
    }
  }

  /** Keeps the segment open until it ends or is returned. */
  *headings(path: string): Generator<Heading> {
    const index = this.indexOf(path)
    if (index < 0) return
    const segment = this.segments[index]
    segment.hold()
    try {
      const base = this.segmentBases[index]
      for (const heading of segment.store.headings()) if (this.isLive(base + heading.place)) yield heading
    } finally {
      segment.release()
    }
  }

  isLiveIn(path: string, place: number): boolean {
    const index = this.indexOf(path)
    return index >= 0 && this.isLive(this.segmentBases[index] + place)
  }

  private indexOf(path: string): number {
    return this.segments.findIndex((segment) => segment.file.path === path)
  }

  release(): void {
    for (const segment of this.segments.splice(0)) segment.release()
  }
}
