import { tokenize } from '../text/tokenize.ts'
import type { Promoted } from './promotion-schema.ts'

export const MAX_PROMOTED = 3

export interface Promotion extends Promoted {
  keywords: string[]
  priority: number
  startsAt: Date | null
  endsAt: Date | null
}

interface KeywordNode {
  next: Map<string, KeywordNode>
  promotions: Promotion[]
}

/** Exclusions and filters, whose words say nothing of what the visitor is looking for. */
const NOT_SOUGHT =
  /(?<=^|\s)(?:[-－]|(?:site|inurl|filetype|lang|category|after|before)[:：])(?:["“][^"”]*["”]|\([^)]*\)|\S+)/gi

const unitsOf = (text: string): string[] => tokenize(text).map((token) => token.text)

/** Whether a query could ever hold this keyword, which punctuation alone is not. */
export const isKeyword = (text: string): boolean => unitsOf(text).length > 0

/** Finds the promotions with a keyword in the query: a trie of folded Han characters and whole Latin words. */
export class PromotionMatcher {
  private readonly root: KeywordNode = { next: new Map(), promotions: [] }
  private readonly ids: Set<number>

  constructor(promotions: readonly Promotion[]) {
    this.ids = new Set(promotions.map(({ id }) => id))
    for (const promotion of promotions) {
      for (const keyword of promotion.keywords) this.nodeOf(keyword).promotions.push(promotion)
    }
  }

  has(id: number): boolean {
    return this.ids.has(id)
  }

  /** The highest priorities first, and among equals the oldest. */
  match(query: string, now = new Date()): Promoted[] {
    if (this.root.next.size === 0) return []
    const units = unitsOf(query.replace(NOT_SOUGHT, ' '))
    const found = new Set<Promotion>()
    for (let start = 0; start < units.length; start++) {
      let node = this.root.next.get(units[start])
      for (let end = start + 1; node; node = node.next.get(units[end++])) {
        for (const promotion of node.promotions) found.add(promotion)
      }
    }
    return [...found]
      .filter(({ startsAt, endsAt }) => (!startsAt || startsAt <= now) && (!endsAt || now < endsAt))
      .sort((a, b) => b.priority - a.priority || a.id - b.id)
      .slice(0, MAX_PROMOTED)
      .map(({ id, title, url, description }) => ({ id, title, url, description }))
  }

  private nodeOf(keyword: string): KeywordNode {
    let node = this.root
    for (const unit of unitsOf(keyword)) {
      const child = node.next.get(unit) ?? { next: new Map(), promotions: [] }
      node.next.set(unit, child)
      node = child
    }
    return node
  }
}
