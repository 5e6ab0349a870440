import { inScope, isOwnHost, reachesSite, siteOf, specificity, startsOf } from './scope.ts'
import type { Seed } from './seed.ts'
import { hostOf, withoutWww } from './url.ts'

export interface Placement {
  seed: Seed
  hops: number
}

/** All the seeds, arranged to say quickly which of them a URL belongs to. */
export class SeedSet {
  readonly #byId = new Map<number, Seed>()
  readonly #bySite = new Map<string, Seed[]>()
  readonly pausedIds: number[]

  constructor(seeds: readonly Seed[]) {
    this.pausedIds = seeds.filter((seed) => seed.paused).map((seed) => seed.id)
    for (const seed of seeds) {
      this.#byId.set(seed.id, seed)
      for (const site of new Set(startsOf(seed).map(siteOf))) {
        this.#bySite.set(site, [...(this.#bySite.get(site) ?? []), seed])
      }
    }
  }

  get(id: number | null): Seed | undefined {
    return id === null ? undefined : this.#byId.get(id)
  }

  all(): Seed[] {
    return [...this.#byId.values()]
  }

  /** The seeds whose area takes in some of a host. */
  onHost(host: string): Seed[] {
    const site = withoutWww(host)
    const found: Seed[] = []
    let from = 0
    do {
      for (const seed of this.#bySite.get(site.slice(from)) ?? []) {
        if (reachesSite(seed, site)) found.push(seed)
      }
      from = site.indexOf('.', from) + 1
    } while (from > 0)
    return found
  }

  /**
   * The seed that a URL belongs to: the narrowest that covers it, or else the outward seed by which
   * it was reached, if `via.hops` is within its depth.
   */
  place(url: string, via?: Placement): Placement | undefined {
    let owner: Seed | undefined
    for (const seed of this.onHost(hostOf(url))) {
      if (inScope(url, seed) && (!owner || specificity(url, seed) > specificity(url, owner))) owner = seed
    }
    if (owner) return { seed: owner, hops: 0 }
    return via && inScope(url, via.seed, via.hops) ? via : undefined
  }

  /** A seed by which an operator named this very host. */
  naming(host: string): Seed | undefined {
    return this.onHost(host).find((seed) => isOwnHost(seed, host))
  }
}
