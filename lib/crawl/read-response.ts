import { robotsDirectives } from '../extract/directives.ts'
import { refreshTarget } from '../extract/html.ts'
import type { Page } from '../extract/page.ts'
import { type Fetched, header } from './exchange.ts'
import { digestOf, gistOf } from './fingerprint.ts'
import type { ListingOutcome, Outcome, PageOutcome, Task, Validators } from './outcome.ts'
import { FetchError } from './reasons.ts'
import { parseSitemap } from './sitemap.ts'
import { isSoft404, isSoft503 } from './soft-404.ts'
import type { Target, Targets } from './targets.ts'
import { hash53, normalizeUrl, pathOf } from './url.ts'

const MAX_ANCHOR_LENGTH = 100
/** More than a page's list, its two neighbours and a tag or two. */
const POPULAR_LINKERS = 8
const MAX_VALIDATOR_LENGTH = 200
/** In a `Link` header, which is the only place where a document can name one. */
const CANONICAL_LINK = /<([^<>]*)>\s*;\s*rel="?canonical\b/i

export const NO_VALIDATORS: Validators = { etag: null, lastModified: null }

export function validatorsOf(fetched: Fetched): Validators {
  const read = (name: string): string | null => {
    const value = header(fetched, name)
    return value && value.length <= MAX_VALIDATOR_LENGTH ? value : null
  }
  // File times count whole seconds, and many an ETag is made from one. A file written within the last
  // second could change again under the same validators, and would then never be seen to.
  const lastModified = read('last-modified')
  const age = (Date.parse(read('date') ?? '') || Date.now()) - Date.parse(lastModified ?? '')
  return age < 2000 ? NO_VALIDATORS : { etag: read('etag'), lastModified }
}

export async function readListing(
  bytes: Buffer,
  url: string,
  targets: Targets,
): Promise<Omit<ListingOutcome, keyof Validators>> {
  const { pages, sitemaps } = await parseSitemap(bytes, url).catch((error: Error) => {
    throw new FetchError('broken', error.message)
  })
  if (pages.length + sitemaps.length === 0)
    throw new FetchError('unsupported', 'It is not a page, and lists none.')
  const entries: ListingOutcome['entries'] = []
  for (const [kind, listed] of [
    ['page', pages],
    ['sitemap', sitemaps],
  ] as const) {
    for (const { url: address, lastmod } of listed) {
      const target = targets.of(address)
      if (target) entries.push({ target, kind, lastmod })
    }
  }
  const digest = hash53(entries.map(({ target, lastmod }) => `${target.id} ${lastmod}`).join())
  return { kind: 'listing', digest, entries }
}

/** What a page that has been read amounts to. */
export function readPage(task: Task, page: Page, fetched: Fetched, targets: Targets): Outcome {
  const refresh = targetOf(task, page.refresh ?? refreshTarget(header(fetched, 'refresh')), targets)
  if (refresh && refresh.id !== task.id) return { kind: 'redirect', target: refresh, permanent: false }
  if (isSoft404(page)) return { kind: 'no-page', reason: 'soft-404' }
  if (isSoft503(page))
    return { kind: 'no-page', reason: 'server-error', detail: 'The page says that the site is down.' }
  const directives = robotsDirectives(fetched.headers['x-robots-tag'])
  const noindex = page.noindex || directives.noindex
  const empty = page.title === '' && page.text === '' && page.aside === '' && page.comments === ''
  const { links, ...content } = page
  content.noarchive ||= directives.noarchive
  content.nosnippet ||= directives.nosnippet
  return {
    kind: 'page',
    page: content,
    indexable: !noindex && !empty,
    reason: noindex ? 'noindex' : empty ? 'empty' : 'ok',
    digest: digestOf(task.url, content),
    gist: gistOf(task.url, page),
    canonical: canonicalOf(
      task,
      page.canonical ?? CANONICAL_LINK.exec(String(fetched.headers.link))?.[1],
      targets,
    ),
    ...followed(task, page.nofollow || directives.nofollow ? [] : links, targets),
    ...validatorsOf(fetched),
  }
}

function targetOf(task: Task, href: string | undefined, targets: Targets): Target | undefined {
  const url = href && normalizeUrl(href, task.url)
  return url ? targets.of(url) : undefined
}

function canonicalOf(task: Task, href: string | undefined, targets: Targets): Target | undefined {
  const target = targetOf(task, href, targets)
  if (!target || target.id === task.id) return undefined
  // A template that names the home page on every page is a common slip, which would empty the index.
  const namesHome = pathOf(target.url) === '/' && !/^\/(?:(?:index|default)\.\w+)?$/i.test(pathOf(task.url))
  return namesHome ? undefined : target
}

function followed(
  task: Task,
  all: Page['links'],
  targets: Targets,
): Pick<PageOutcome, 'links' | 'anchors' | 'feeds' | 'popular'> {
  const found = {
    links: [] as Target[],
    anchors: [] as string[],
    feeds: [] as Target[],
    popular: [] as Target[],
  }
  const seen = new Set([task.id])
  for (const { url, text, nofollow, kind } of all) {
    const target = nofollow ? undefined : targets.of(url)
    if (!target || seen.has(target.id)) continue
    seen.add(target.id)
    if (kind === 'feed') {
      found.feeds.push(target)
    } else {
      found.links.push(target)
      if (++target.linkers === POPULAR_LINKERS) found.popular.push(target)
      found.anchors.push(
        text.length > MAX_ANCHOR_LENGTH ? text.slice(0, MAX_ANCHOR_LENGTH).toWellFormed() : text,
      )
    }
  }
  return found
}
