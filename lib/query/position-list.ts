import type { Segment } from '../index/segment.ts'
import type { TermEntry } from '../index/term-cursor.ts'
import type { Term } from '../text/terms.ts'
import { bytesOfForm, FormPositions, type PositionBuffer } from './form-positions.ts'

/** Where a term stands in the documents of one partition. A segment's part is decoded when first asked for. */
export class PositionList {
  /** Postings over all forms, deleted documents included. */
  readonly count: number = 0
  /** What it will take once all of it is read. */
  readonly bytes: number = 0
  private readonly entries: TermEntry[][]
  private readonly firstForms: (FormPositions | null | undefined)[]

  constructor(
    term: Term,
    private readonly segments: readonly Segment[],
  ) {
    this.entries = segments.map((segment) => segment.entries(term))
    this.firstForms = segments.map(() => undefined)
    for (const entries of this.entries) {
      for (const entry of entries) {
        this.count += entry.count
        this.bytes += bytesOfForm(entry)
      }
    }
  }

  /** Puts the term's positions in a document of segment `index` into `target`, ascending. */
  read(target: PositionBuffer, index: number, doc: number): void {
    target.count = 0
    let isMixed = false
    for (let form = this.firstForm(index); form; form = form.next) {
      const before = target.count
      form.addTo(target, doc)
      if (before > 0 && target.count > before) isMixed = true
    }
    if (isMixed) target.positions.subarray(0, target.count).sort()
  }

  /** The same positions modulo 32, a bit for each. Most documents that lack a phrase show it in these. */
  signature(index: number, doc: number): number {
    let signature = 0
    for (let form = this.firstForm(index); form; form = form.next) signature |= form.signature(doc)
    return signature
  }

  private firstForm(index: number): FormPositions | null {
    let first = this.firstForms[index]
    if (first !== undefined) return first
    first = null
    for (const entry of this.entries[index]) first = new FormPositions(this.segments[index], entry, first)
    this.firstForms[index] = first
    return first
  }
}
