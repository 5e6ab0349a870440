import type { Entry } from './entry.ts'
import type { Ledger } from './ledger.ts'

/** Of two addresses of one page, the index keeps the same one in whichever order they were fetched. */
function isBetterAddress(a: string, b: string): boolean {
  const secure = a.startsWith('https:')
  if (secure !== b.startsWith('https:')) return secure
  return a.length === b.length ? a < b : a.length < b.length
}

function yieldTo(entry: Entry, original: Entry): Entry {
  const reason = entry.targetId === original.id ? 'canonical' : 'duplicate'
  return { ...entry, state: 'duplicate', reason, detail: null, targetId: original.id }
}

/**
 * Keeps one indexed page for each content and canonical address. A page gives way only to one that is
 * indexed, so a canonical link that leads nowhere, or in a circle, loses nothing.
 */
export class Duplicates {
  readonly #ledger: Ledger
  readonly #byDigest = new Map<number | null, number>()
  readonly #naming = new Map<number, number[]>()

  /** The ledger holds the indexed pages that share a digest with the pages to come, or name them as canonical. */
  constructor(ledger: Ledger) {
    this.#ledger = ledger
    for (const entry of ledger.all()) if (entry.state === 'indexed') this.#note(entry)
  }

  /** Takes a page that is fit for the index. Returns it, or it as a duplicate; others give way in the ledger. */
  resolve(page: Entry): Entry {
    const canonical = this.#indexed(page.targetId)
    if (canonical) return yieldTo(page, canonical)
    const holder = this.#indexed(this.#byDigest.get(page.digest))
    if (holder && holder.id !== page.id && holder.digest === page.digest) {
      const named = holder.targetId === page.id
      if (!named && isBetterAddress(holder.url, page.url)) return yieldTo(page, holder)
      this.#ledger.put(yieldTo(holder, page))
    }
    for (const id of this.#naming.get(page.id) ?? []) {
      const other = this.#indexed(id)
      if (other?.targetId === page.id) this.#ledger.put(yieldTo(other, page))
    }
    this.#note(page)
    return page
  }

  #indexed(id: number | null = null): Entry | undefined {
    const entry = this.#ledger.get(id)
    return entry?.state === 'indexed' ? entry : undefined
  }

  #note({ id, digest, targetId }: Entry): void {
    this.#byDigest.set(digest, id)
    if (targetId === null) return
    const naming = this.#naming.get(targetId) ?? []
    naming.push(id)
    this.#naming.set(targetId, naming)
  }
}
