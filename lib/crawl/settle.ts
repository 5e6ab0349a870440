import { Admission, isJudged, type Route } from './admission.ts'
import { afterVisit } from './after-visit.ts'
import { Duplicates } from './duplicates.ts'
import type { Entry } from './entry.ts'
import type { Ledger } from './ledger.ts'
import { isTemporary, type Outcome, type PageOutcome, type Visit } from './outcome.ts'
import { QUICK_RETRIES, SAME_DAY_RETRIES } from './revisit.ts'
import type { Seed } from './seed.ts'
import type { SeedSet } from './seed-set.ts'
import type { Target } from './targets.ts'
import { refundFor, suspicionOfLinks } from './traps.ts'

/** Feeds further down are the comment feeds of single posts, which would double the requests. */
const MAX_FEED_DEPTH = 1

/** What is known beyond the ledger's rows. `settle` keeps it up to date as it goes. */
export interface Knowledge {
  seeds: SeedSet
  /** Those of the visits' gists that other pages have. */
  gists: Set<number>
  /** Each visited host's use of its trap allowance. */
  spent: Map<number, number>
}

/** The links of a page that the seen test's cache cannot answer for. */
export function unjudgedLinks({ task, outcome }: Visit, seeds: SeedSet): Target[] {
  if (outcome.kind !== 'page') return []
  return outcome.links.filter((target) => !isJudged(target, seeds, task.seedId, task.hops + 1))
}

/** Every URL whose row must be in the ledger before a visit is settled. */
export function concernedIds(visit: Visit, seeds: SeedSet): number[] {
  const { task, outcome, sitemaps } = visit
  const targets = [sitemaps, unjudgedLinks(visit, seeds)]
  if (outcome.kind === 'redirect') targets.push([outcome.target])
  if (outcome.kind === 'listing') targets.push(outcome.entries.map(({ target }) => target))
  if (outcome.kind === 'page')
    targets.push(outcome.feeds, outcome.popular, outcome.canonical ? [outcome.canonical] : [])
  return [task.id, ...targets.flat().map(({ id }) => id)]
}

/** Enters visits in the ledger, with all that follows from them. Returns those that counted. */
export function settle(ledger: Ledger, visits: readonly Visit[], knowledge: Knowledge): Visit[] {
  const duplicates = new Duplicates(ledger)
  const admission = new Admission(ledger, knowledge.seeds, knowledge.spent)
  return visits.filter((visit) => {
    const before = ledger.get(visit.task.id)
    const seed = knowledge.seeds.get(before?.seedId ?? null)
    // It was blocked, or put out of scope or over the limit, while it was being fetched.
    if (!before || !seed || before.dueAt === null) return false
    const { outcome } = visit
    let outage = blankOutage(outcome, before)
    if (outcome.kind === 'redirect' && !outcome.permanent && before.state === 'indexed') {
      admitFindings(admission, visit, routeFrom(before, seed, before.suspicion), knowledge.seeds)
      outage = outageAt(ledger.get(outcome.target.id), before)
    }
    if (outage) {
      ledger.put(afterVisit(before, { ...visit, outcome: outage }))
      return false
    }
    const visited = afterVisit(before, visit)
    const entry = outcome.kind === 'page' && outcome.indexable ? duplicates.resolve(visited) : visited
    ledger.put(entry)
    if (
      outcome.kind === 'page' &&
      entry.state === 'indexed' &&
      (before.state !== 'indexed' || before.digest !== entry.digest)
    ) {
      ledger.save({ url: entry.url, page: outcome.page, crawledAt: visit.at })
    }
    const suspicion = outcome.kind === 'page' ? weigh(entry, outcome, knowledge) : entry.suspicion
    admitFindings(admission, visit, routeFrom(entry, seed, suspicion), knowledge.seeds)
    return true
  })
}

/**
 * A site that is down may send every visitor to one notice. So a page that begins to redirect keeps its
 * place until its target has been tried, and for as long as that fails.
 */
function outageAt(target: Entry | undefined, page: Entry): Outcome | undefined {
  if (target && isTemporary(target.reason))
    return { kind: 'no-page', reason: target.reason, detail: `It redirects to ${target.url}, which is down.` }
  if (target?.reason !== 'queued' || page.failures >= QUICK_RETRIES) return undefined
  return { kind: 'no-page', reason: 'unread', detail: `It redirects to ${target.url}, which is tried first.` }
}

/** A broken site may answer 200 and nothing else. So a page that turns blank keeps its place for some hours. */
function blankOutage(outcome: Outcome, page: Entry): Outcome | undefined {
  if (outcome.kind !== 'page' || outcome.reason !== 'empty' || page.state !== 'indexed') return undefined
  if (page.reason === 'unread' && page.failures >= SAME_DAY_RETRIES) return undefined
  return { kind: 'no-page', reason: 'unread', detail: 'It has turned blank, and will be tried again.' }
}

function weigh(entry: Entry, { gist }: PageOutcome, { gists, spent }: Knowledge): number {
  if (gists.has(gist)) return suspicionOfLinks(entry, entry.reason === 'duplicate' ? 'copy' : 'barren')
  gists.add(gist)
  spent.set(entry.hostId, Math.max(0, (spent.get(entry.hostId) ?? 0) - refundFor(entry.url, entry.suspicion)))
  return suspicionOfLinks(entry, 'new')
}

function routeFrom(from: Entry, seed: Seed, suspicion: number): Route {
  // A sitemap speaks for its own site only, so nothing is reached outward through one.
  const hops = from.kind === 'sitemap' ? Number.POSITIVE_INFINITY : from.hops + 1
  return { from, seed, depth: from.depth + 1, hops, redirects: 0, suspicion }
}

function admitFindings(admission: Admission, visit: Visit, route: Route, seeds: SeedSet): void {
  const { outcome, sitemaps, at } = visit
  const { from } = route
  const alias = { ...route, depth: from.depth, hops: Math.max(from.hops, 1), redirects: from.redirects + 1 }
  for (const target of sitemaps) admission.sitemap(target, { ...route, depth: 1 }, true)
  if (outcome.kind === 'redirect') {
    if (from.kind === 'sitemap') admission.sitemap(outcome.target, alias, false)
    else admission.page(outcome.target, alias)
  } else if (outcome.kind === 'listing') {
    for (const { target, kind, lastmod } of outcome.entries) {
      if (kind === 'sitemap') admission.sitemap(target, route, false)
      else admission.page(target, route)
      if (lastmod) admission.modified(target, lastmod, at)
    }
  } else if (outcome.kind === 'page') {
    if (outcome.canonical) admission.page(outcome.canonical, alias)
    for (const target of unjudgedLinks(visit, seeds)) admission.page(target, route)
    for (const target of outcome.popular) admission.promote(target)
    if (from.depth > MAX_FEED_DEPTH || from.hops > 0) return
    for (const target of outcome.feeds) admission.sitemap(target, route, false)
  }
}
