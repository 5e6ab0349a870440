import { lastAtMost } from '../index/sorted.ts'
import type { Term } from '../text/terms.ts'
import { PositionBuffer } from './form-positions.ts'
import { idf, MAX_IMPACT } from './impact.ts'
import type { PositionList } from './position-list.ts'
import type { PostingList } from './posting-list.ts'
import type { Snapshot } from './snapshot.ts'

const buffer = new PositionBuffer()

/** One term over the whole index, for rescoring a few documents. It holds until the searcher is refreshed. */
export class TermView {
  /** How many live documents have the term. */
  readonly df: number = 0
  readonly idf: number
  private readonly lists: PostingList[]
  private readonly positionLists: (PositionList | undefined)[] = []

  constructor(
    private readonly snapshot: Snapshot,
    readonly term: Term,
  ) {
    this.lists = snapshot.partitions.map((partition) => partition.list(term))
    for (let index = 0; index < this.lists.length; index++)
      this.df += snapshot.partitions[index].frequency(this.lists[index])
    this.idf = idf(this.df, snapshot.size)
  }

  /** The term's saturated, field-weighted frequency in a document: above 0 if it is there, and at most 1. */
  impact(doc: number): number {
    const { partitionBases } = this.snapshot
    const index = lastAtMost(partitionBases, doc)
    return this.lists[index].impact(doc - partitionBases[index]) / MAX_IMPACT
  }

  /** Ascending. The title takes the first positions; the text follows after a gap of one, then the other fields. */
  positions(doc: number): number[] {
    const { partitionBases, partitions } = this.snapshot
    const index = lastAtMost(partitionBases, doc)
    const { bases } = partitions[index]
    const partitionDoc = doc - partitionBases[index]
    const segment = lastAtMost(bases, partitionDoc)
    this.positionLists[index] ??= partitions[index].positions(this.term)
    this.positionLists[index].read(buffer, segment, partitionDoc - bases[segment])
    const positions: number[] = []
    for (let at = 0; at < buffer.count; at++) positions.push(buffer.positions[at])
    return positions
  }
}
