import { dueAgain, type Entry, firstDue, newEntry } from './entry.ts'
import { afterLastmod } from './lastmod.ts'
import type { Ledger } from './ledger.ts'
import type { Seed } from './seed.ts'
import type { Placement, SeedSet } from './seed-set.ts'
import type { Target } from './targets.ts'
import { barrenChain, costOf, endlessShape, leavesCalendar, suspicionOfLink } from './traps.ts'
import { hostOf, MAX_URL_LENGTH, namesBinaryFile } from './url.ts'

/** Browsers follow 20, and search engines about half as many. */
const MAX_REDIRECTS = 10
/** The protocol allows one level of sitemap indexes; sites use a few. */
const MAX_SITEMAP_NESTING = 4

/** How a URL was come by. */
export interface Route {
  from: Entry
  seed: Seed
  depth: number
  /** How far beyond the seed's area it lies, if it does lie beyond. */
  hops: number
  redirects: number
  suspicion: number
}

/** Whether a target has been judged under these seeds, by a route at least as good. */
export function isJudged({ judged }: Target, seeds: SeedSet, seedId: number | null, hops: number): boolean {
  return judged !== undefined && judged.seeds === seeds && judged.seedId === seedId && judged.hops <= hops
}

/** Decides which of the URLs that visits have found enter the frontier. */
export class Admission {
  readonly #ledger: Ledger
  readonly #seeds: SeedSet
  readonly #spent: Map<number, number>

  /** The ledger holds the rows of all targets not yet judged. `spent` is each host's use of its trap allowance. */
  constructor(ledger: Ledger, seeds: SeedSet, spent: Map<number, number>) {
    this.#ledger = ledger
    this.#seeds = seeds
    this.#spent = spent
  }

  page(target: Target, route: Route): void {
    const { url } = target
    const place = this.#seeds.place(url, route)
    const wanted = place && url.length <= MAX_URL_LENGTH && !namesBinaryFile(url)
    if (wanted) this.#admit(target, route, place)
    // What one route makes a trap, another may not.
    const open = this.#ledger.get(target.id)?.reason === 'trap'
    if (!open) target.judged = { seeds: this.#seeds, seedId: route.seed.id, hops: route.hops }
  }

  /** A waiting URL that many pages link to is important, and goes with the start page's own links. */
  promote({ id, url }: Target): void {
    const known = this.#ledger.get(id)
    const dueAt = firstDue(url, 1, 0)
    if (known?.state === 'queued' && known.suspicion <= 1 && (known.dueAt ?? 0) > dueAt)
      this.#ledger.put({ ...known, dueAt })
  }

  modified(target: Target, lastmod: number, now: number): void {
    const known = this.#ledger.get(target.id)
    if (known) this.#ledger.put(afterLastmod(known, lastmod, now))
  }

  /** A sitemap or feed. It need not be in scope, only on a crawled host, unless robots.txt `vouches` for it. */
  sitemap({ id, url }: Target, route: Route, vouches: boolean): void {
    const { from, seed, depth, redirects } = route
    const hops = from.kind === 'sitemap' ? from.hops + (redirects > 0 ? 0 : 1) : 0
    const near = vouches || hostOf(url) === hostOf(from.url) || this.#seeds.onHost(hostOf(url)).length > 0
    if (
      !near ||
      this.#ledger.get(id) ||
      hops > MAX_SITEMAP_NESTING ||
      redirects > MAX_REDIRECTS ||
      endlessShape(url)
    )
      return
    const dueAt = firstDue(url, depth, 0)
    this.#ledger.put(newEntry(url, { id, kind: 'sitemap', seedId: seed.id, depth, hops, redirects, dueAt }))
  }

  #admit({ id, url }: Target, route: Route, { seed, hops }: Placement): void {
    const known = this.#ledger.get(id)
    // Something taken for a sitemap that was none, such as a login page, may yet be a page.
    const reopened =
      known?.reason === 'trap' ||
      (known?.kind === 'sitemap' && known.digest === null && known.reason !== 'queued')
    if (known && !reopened) {
      // Nearer than was thought, so its own links may now be within reach.
      if (known.kind === 'page' && known.seedId !== null && hops < known.hops) {
        this.#ledger.put({ ...dueAgain(known, firstDue(url, route.depth, 0), true), seedId: seed.id, hops })
      }
      return
    }
    const { depth, redirects, from } = route
    const suspicion = suspicionOfLink(from.url, url, route.suspicion)
    const refusal = this.#refusal(url, { ...route, suspicion }, seed)
    if (known && refusal?.reason === 'trap') return
    const fields = { id, seedId: seed.id, depth, hops, redirects, suspicion }
    const standing = refusal
      ? { ...refusal, state: 'skipped' as const, dueAt: null }
      : { dueAt: firstDue(url, depth, suspicion) }
    this.#ledger.put(newEntry(url, { ...fields, ...standing }))
    if (!refusal && suspicion > 0)
      this.#spent.set(from.hostId, (this.#spent.get(from.hostId) ?? 0) + costOf(url, suspicion))
  }

  #refusal(
    url: string,
    { from, redirects, suspicion }: Route,
    seed: Seed,
  ): Pick<Entry, 'reason' | 'detail'> | undefined {
    const trap =
      endlessShape(url) ??
      (redirects > MAX_REDIRECTS ? `It ends a chain of more than ${MAX_REDIRECTS} redirects.` : undefined) ??
      (leavesCalendar(from.url, url, Date.now())
        ? 'It is a calendar page for a date far from today.'
        : undefined) ??
      barrenChain(url, suspicion, this.#spent.get(from.hostId) ?? 0)
    if (trap) return { reason: 'trap', detail: trap }
    return this.#ledger.hasRoom(seed.id) ? undefined : { reason: 'page-limit', detail: null }
  }
}
