import type { StoredDocument } from '../index/document.ts'
import type { Searcher } from '../query/searcher.ts'
import type { PartName, ScorePart } from './types.ts'

/** A page has all the words, some of them, or only characters of them that carry their meaning. */
export type Tier = 'full' | 'partial' | 'characters'

/** A page on its way to being a hit. */
export class Candidate {
  score = 0
  /** The addresses of the near-duplicates folded into it. */
  readonly duplicates: string[] = []
  readonly fingerprint: number
  private host: string | undefined = undefined
  private stored: StoredDocument | undefined = undefined

  constructor(
    private readonly searcher: Searcher,
    readonly doc: number,
    readonly tier: Tier,
    /** The engine's BM25. */
    readonly firstScore: number,
    /** Where `add` notes the parts of the score, if they were asked for. */
    readonly parts: ScorePart[] | undefined,
  ) {
    this.fingerprint = searcher.number(doc, 'fingerprint') | 0
  }

  add(name: PartName, value: number, detail?: string): void {
    this.score += value
    if (this.parts && value !== 0) this.parts.push({ name, value, detail })
  }

  /** Unpacking a page costs more than scoring it, so it waits until something must read the text. */
  get page(): StoredDocument {
    this.stored ??= this.searcher.document(this.doc)
    return this.stored
  }

  get site(): string {
    this.host ??= this.searcher.label(this.doc, 'host')
    return this.host
  }

  /** This and the next are in positions: ideographs and words. */
  get titleLength(): number {
    return this.searcher.number(this.doc, 'titleLength')
  }

  get textLength(): number {
    return this.searcher.number(this.doc, 'textLength')
  }

  get linkScore(): number {
    return this.searcher.number(this.doc, 'linkScore')
  }
}

/** Full matches first, then by score. Sorting is stable, so ties keep the engine's order. */
export const byRank = (a: Candidate, b: Candidate): number =>
  Number(b.tier === 'full') - Number(a.tier === 'full') || b.score - a.score
