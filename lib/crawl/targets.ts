import type { SeedSet } from './seed-set.ts'
import { normalizeUrl, urlId } from './url.ts'

/** A URL that something points to. */
export interface Target {
  id: number
  url: string
  /** How many pages have linked to it in this turn. */
  linkers: number
  /** The seeds and the route under which it has been admitted or turned away, so that it need not be again. */
  judged?: { seeds: SeedSet; seedId: number; hops: number }
}

/** About 20 MB at worst, and more than the navigation of any site. */
const MAX_TARGETS = 50_000

/** The cache before the seen test. Most links on a page are on its neighbours too, and cost one look-up. */
export class Targets {
  readonly #byAddress = new Map<string, Target | null>()

  /** Takes an absolute address as written; gives nothing if it is not a web address. */
  of(address: string): Target | undefined {
    let target = this.#byAddress.get(address)
    if (target === undefined) {
      if (this.#byAddress.size === MAX_TARGETS) this.#byAddress.clear()
      const url = normalizeUrl(address)
      target = url === undefined ? null : { id: urlId(url), url, linkers: 0 }
      this.#byAddress.set(address, target)
    }
    return target ?? undefined
  }
}
