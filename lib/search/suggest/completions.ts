import { keyOf, mightSpell, shelfFor, shelvesOf } from './spelling-keys.ts'

export interface Completion {
  text: string
  key: string
  weight: number
  /** One page that has it: its segment, and its place there. */
  path: string
  place: number
}

/** Longer titles are sentences that nobody would want typed for them. */
const MAX_LENGTH = 60

/** Texts that can be found by their beginning, heaviest first. Fill with `add`, then run `shelve` to its end. */
export class Completions {
  private readonly pending = new Map<string, Completion>()
  private readonly shelves = new Map<string, Completion[]>()

  /** `path` names the segment that the texts come from, if they do. */
  constructor(private readonly path = '') {}

  /** Adds to the weight of a text. Spellings with one key are one completion, shown as first added. */
  add(text: string, weight: number, place = 0): void {
    if (text.length > MAX_LENGTH) return
    const key = keyOf(text)
    if (key.length < 2) return
    const known = this.pending.get(key)
    if (known) known.weight += weight
    else this.pending.set(key, { text, key, weight, path: this.path, place })
  }

  /** Yields often, so that its caller can let searches run in between. */
  *shelve(): Generator<void> {
    // Weights are small whole numbers, so grouping sorts them without one long pause.
    const byWeight = new Map<number, Completion[]>()
    for (const completion of this.pending.values()) {
      append(byWeight, completion.weight, completion)
      yield
    }
    this.pending.clear()
    for (const [, completions] of [...byWeight].sort(([a], [b]) => b - a)) {
      for (const completion of completions) {
        for (const shelf of shelvesOf(completion.key)) append(this.shelves, shelf, completion)
        yield
      }
    }
  }

  /** The heaviest that `typed`, a key, might begin. Confirm each with `doesSpell`. */
  candidates(typed: string, limit: number): Completion[] {
    const found: Completion[] = []
    for (const completion of this.shelves.get(shelfFor(typed)) ?? []) {
      if (mightSpell(typed, completion.key) && found.push(completion) === limit) break
    }
    return found
  }
}

function append<Key>(lists: Map<Key, Completion[]>, key: Key, completion: Completion): void {
  const list = lists.get(key)
  if (list) list.push(completion)
  else lists.set(key, [completion])
}
