import { hasHtmlRoot } from '../extract/format.ts'
import { extract, mayBeReadable, type Page, type Resource, UnreadableError } from '../extract/index.ts'
import { MAX_BYTES } from '../extract/limits.ts'
import { type Fetched, header } from './exchange.ts'
import { redirectOf } from './fetcher.ts'
import { type HostClient, SchemeDown } from './host-client.ts'
import { type Outcome, reasonForStatus, type Task, type Visit } from './outcome.ts'
import { NO_VALIDATORS, readListing, readPage, validatorsOf } from './read-response.ts'
import { FetchError } from './reasons.ts'
import { forbiddingRule, type Robots } from './robots.ts'
import type { Seed } from './seed.ts'
import { MAX_SITEMAP_BYTES } from './sitemap.ts'
import { type Target, Targets } from './targets.ts'
import { normalizeUrl, originOf, withOtherScheme } from './url.ts'

/** Three times the one-page edition of the HTML standard. Parsing it holds up the other hosts for a second. */
const MAX_HTML_BYTES = 32 * 2 ** 20
/** Redirects from a URL to itself, with a cookie or a session id added, that are followed on the spot. */
const MAX_SELF_REDIRECTS = 3
const MAX_ROBOTS_SITEMAPS = 1000

/** Runs a page's scripts. Throws FetchError if it cannot. */
export type Render = (resource: Resource, seed: Seed) => Promise<Page>

/** Turns URLs of one host into visits: robots.txt, the request, and reading the answer. Stores nothing. */
export class Visitor {
  readonly #client: HostClient
  readonly #render: Render
  readonly #targets = new Targets()
  readonly #announced = new Set<Robots>()

  constructor(client: HostClient, render: Render) {
    this.#client = client
    this.#render = render
  }

  async visit(task: Task, seed: Seed): Promise<Visit> {
    const visit: Omit<Visit, 'outcome'> = { task, at: Date.now(), ms: 0, status: null, sitemaps: [] }
    try {
      const robots = await this.#client.robots(task.url, seed)
      const rule = forbiddingRule(robots, task.url)
      if (rule !== undefined) throw new FetchError('robots', `robots.txt says "Disallow: ${rule}".`)
      if (task.kind === 'page' && task.hops === 0) visit.sitemaps = this.#sitemapsOnce(robots, task.url)
      const { fetched, url } = await this.#fetch(task, seed)
      Object.assign(visit, { at: Date.now(), ms: fetched.ms, status: fetched.status })
      return { ...visit, outcome: await this.#read(task, seed, fetched, url) }
    } catch (error) {
      if (!(error instanceof FetchError || error instanceof UnreadableError)) throw error
      // An address typed without a scheme is taken for http, which some sites have closed.
      const moved = error instanceof SchemeDown && error.closed && task.url === seed.url
      const target = moved && task.url.startsWith('http:') && this.#targets.of(withOtherScheme(task.url))
      if (target) return { ...visit, outcome: { kind: 'redirect', target, permanent: false } }
      // A document that takes too long to parse would do so again: that is no outage.
      const reason = error instanceof UnreadableError && error.reason === 'timeout' ? 'broken' : error.reason
      return { ...visit, at: Date.now(), outcome: { kind: 'no-page', reason, detail: error.message } }
    }
  }

  #sitemapsOnce(robots: Robots, url: string): Target[] {
    if (this.#announced.has(robots)) return []
    this.#announced.add(robots)
    const named =
      robots.sitemaps.length > 0 ? robots.sitemaps.slice(0, MAX_ROBOTS_SITEMAPS) : ['/sitemap.xml']
    return named.flatMap((address) => this.#targets.of(normalizeUrl(address, originOf(url)) ?? '') ?? [])
  }

  async #fetch(task: Task, seed: Seed): Promise<{ fetched: Fetched; url: string }> {
    const headers: Record<string, string> = {}
    if (task.etag) headers['if-none-match'] = task.etag
    if (task.lastModified) headers['if-modified-since'] = task.lastModified
    const maxBytes = (status: number, type?: string): number => (status < 300 ? bytesWanted(task, type) : 0)
    const cookies: string[] = []
    let url = task.url
    for (let hop = 0; hop <= MAX_SELF_REDIRECTS; hop++) {
      const fetched = await this.#client.fetch({ url, headers, maxBytes }, seed)
      const next = redirectOf(fetched, url)
      if (next === undefined || normalizeUrl(next) !== task.url) return { fetched, url }
      cookies.push(...[fetched.headers['set-cookie'] ?? []].flat().map((cookie) => cookie.split(';')[0]))
      if (cookies.length > 0) headers.cookie = cookies.join('; ')
      url = next
    }
    throw new FetchError('too-many-redirects')
  }

  async #read(task: Task, seed: Seed, fetched: Fetched, url: string): Promise<Outcome> {
    const { status, bytes } = fetched
    if (status === 304 && (task.etag || task.lastModified)) return { kind: 'unchanged' }
    const location = redirectOf(fetched, url)
    const target = location && this.#targets.of(location)
    if (target) return { kind: 'redirect', target, permanent: status === 301 || status === 308 }
    if (status >= 300) throw new FetchError(reasonForStatus(status), `The server answered ${status}.`)
    const contentType = header(fetched, 'content-type')
    if (!bytes)
      throw new FetchError('unsupported', `Files of its type (${contentType ?? 'unknown'}) are not read.`)
    if (isListing(task, contentType) && (task.kind === 'sitemap' || !hasHtmlRoot(bytes))) {
      return { ...(await readListing(bytes, url, this.#targets)), ...validatorsOf(fetched) }
    }
    const resource = { bytes, url, contentType }
    const page = await extract(resource).catch((error: Error) => {
      // Anything else is a fault on this side, such as a parser that could not be started.
      throw error instanceof UnreadableError ? error : new FetchError('unread', error.message)
    })
    const outcome = readPage(task, page, fetched, this.#targets)
    if (!page.needsScript || outcome.kind !== 'page' || outcome.reason === 'noindex') return outcome
    // What a script shows can change while the page around it does not, so no validators are kept.
    try {
      const rendered = readPage(task, await this.#render(resource, seed), fetched, this.#targets)
      return rendered.kind === 'page' ? { ...rendered, ...NO_VALIDATORS } : rendered
    } catch (error) {
      if (!(error instanceof FetchError) || error.reason !== 'needs-browser') throw error
      return { ...outcome, ...NO_VALIDATORS, reason: error.reason, detail: error.message }
    }
  }
}

function isListing({ kind, url }: Task, contentType = ''): boolean {
  return (
    kind === 'sitemap' ||
    /^\s*(?:text|application)\/(?:rss\+|atom\+|rdf\+)?xml/i.test(contentType) ||
    /(?:\.xml\.gz|\/sitemap[\w-]*\.(?:xml|txt))$/i.test(url)
  )
}

function bytesWanted(task: Task, contentType = ''): number {
  if (isListing(task, contentType)) return MAX_SITEMAP_BYTES
  if (!mayBeReadable(contentType, task.url)) return 0
  return /html/i.test(contentType) ? MAX_HTML_BYTES : MAX_BYTES
}
