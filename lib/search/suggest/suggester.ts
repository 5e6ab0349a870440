import { phraseOf } from '../../query/plan-phrase.ts'
import type { Searcher } from '../../query/searcher.ts'
import { tokenize } from '../../text/tokenize.ts'
import type { PopularQuery } from '../types.ts'
import { type Completion, Completions } from './completions.ts'
import { SegmentCompletions } from './segment-completions.ts'
import { doesSpell, keyOf } from './spelling-keys.ts'

/** No completion is longer, even spelt out in pinyin. */
const MAX_TYPED = 200
/** A popular query outweighs any title or keyword. */
const POPULAR_WEIGHT = 1e9
/** Of what begins with the typed letters and what only sounds like them, the first is likelier meant. */
const LITERAL_FACTOR = 2
/** Candidates for each suggestion, as some are misread, blocked or deleted. */
const SPARE = 3

/** Completes what is being typed, from popular queries and the index's titles and keywords. */
export class Suggester {
  private popular = new Completions()
  private blocked: string[] = []
  private readonly indexed: SegmentCompletions

  constructor(private readonly searcher: Searcher) {
    this.indexed = new SegmentCompletions(searcher)
  }

  setPopular(queries: readonly PopularQuery[], blocked: readonly string[]): void {
    this.blocked = blocked.map(keyOf).filter((key) => key !== '')
    this.popular = new Completions()
    for (const { query, count } of queries) this.popular.add(query, POPULAR_WEIGHT * count)
    Array.from(this.popular.shelve())
  }

  async suggest(text: string, limit: number): Promise<string[]> {
    const typed = text.length > MAX_TYPED ? '' : keyOf(text)
    if (typed === '') return []
    const merged = new Map<string, Completion>()
    for (const completions of [this.popular, ...(await this.indexed.current())]) {
      for (const completion of completions.candidates(typed, SPARE * limit)) {
        const { key, weight } = completion
        const known = merged.get(key) ?? { ...completion, weight: 0 }
        known.weight += key.startsWith(typed) ? LITERAL_FACTOR * weight : weight
        merged.set(key, known)
      }
    }
    const suggestions: string[] = []
    const heaviest = [...merged.values()].sort((a, b) => b.weight - a.weight || a.key.length - b.key.length)
    for (const completion of heaviest.slice(0, 2 * SPARE * limit)) {
      if (suggestions.length === limit) break
      if (this.isShown(typed, completion)) suggestions.push(completion.text)
    }
    return suggestions
  }

  private isShown(typed: string, { text, key, weight, path, place }: Completion): boolean {
    if (this.blocked.some((term) => key.includes(term)) || !doesSpell(typed, key)) return false
    if (weight >= POPULAR_WEIGHT || this.searcher.isLiveIn(path, place)) return true
    // The page that it came from has been removed since, but another may have the text.
    return this.searcher.count(phraseOf(tokenize(text), false, false)).value > 0
  }
}
