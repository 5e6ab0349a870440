import { header } from '../crawl/exchange.ts'
import { type Fetcher, redirectOf } from '../crawl/fetcher.ts'
import { FetchError } from '../crawl/reasons.ts'
import { describeScope, followsRedirect, inScope, isOwnHost } from '../crawl/scope.ts'
import type { SeedScope } from '../crawl/seed.ts'
import { hostOf, namesBinaryFile, normalizeUrl } from '../crawl/url.ts'
import { extractHtml } from '../extract/html.ts'
import type { Context } from '../runtime/context.ts'
import { openFetcher } from './open-fetcher.ts'
import { loadSeeds } from './seed-cache.ts'

/** The page is parsed in the web process, so only a small one is. */
const MAX_PAGE_BYTES = 2 * 2 ** 20
const MAX_LINKS = 500
const MAX_REDIRECTS = 5
const TIME_LIMIT_MS = 10_000
/** Beyond this many indexed pages, `keeps` and `drops` are scaled up from a sample. */
const SAMPLE = 20_000

export interface Preview {
  url: string
  covers: string
  links: { url: string; inScope: boolean }[]
  problem: string | null
  keeps: number | null
  drops: number | null
}

/** What a scope would take: of the start page's links, fetched now, and of an existing seed's pages. */
export async function previewScope(
  context: Context,
  proposed: Omit<SeedScope, 'landings'>,
  seedId?: number,
): Promise<Preview> {
  const existing = seedId === undefined ? undefined : (await loadSeeds(context.sql)).get(seedId)
  const scope = { ...proposed, landings: [...(existing?.landings ?? [])] }
  const counts = existing ? await countKept(context, existing.id, scope) : { keeps: null, drops: null }
  const preview = { url: scope.url, covers: describeScope(scope), ...counts }
  const fetcher = await openFetcher(context)
  try {
    const links = await startPageLinks(fetcher, scope)
    return {
      ...preview,
      problem: null,
      links: links.map((url) => ({ url, inScope: inScope(url, scope, 1) })),
    }
  } catch (error) {
    if (!(error instanceof FetchError)) throw error
    return { ...preview, problem: error.message, links: [] }
  } finally {
    await fetcher.close()
  }
}

/** Adds the redirects that it follows to the scope's landings, as a crawl would. */
async function startPageLinks(fetcher: Fetcher, scope: SeedScope): Promise<string[]> {
  const deadline = new AbortController()
  setTimeout(() => deadline.abort(new FetchError('timeout')), TIME_LIMIT_MS).unref()
  let { url } = scope
  for (let hop = 0; hop <= MAX_REDIRECTS && !deadline.signal.aborted; hop++) {
    const fetched = await fetcher.fetch({
      url,
      trusted: isOwnHost(scope, hostOf(url)),
      signal: deadline.signal,
      maxBytes: (status) => (status < 300 ? MAX_PAGE_BYTES : 0),
    })
    const { status, bytes } = fetched
    const page = bytes && extractHtml({ bytes, url, contentType: header(fetched, 'content-type') })
    const next = normalizeUrl(redirectOf(fetched, url) ?? page?.refresh ?? '')
    if (next === undefined) {
      if (!page) throw new FetchError('client-error', `${url} answers ${status}.`)
      const links = new Set(page.links.flatMap((link) => normalizeUrl(link.url) ?? []))
      return [...links].filter((link) => !namesBinaryFile(link)).slice(0, MAX_LINKS)
    }
    if (followsRedirect(scope, url, next, status === 301 || status === 308)) scope.landings.push(next)
    if (!inScope(next, scope, 1)) throw new FetchError('redirect', `It redirects out of scope, to ${next}`)
    url = next
  }
  throw new FetchError('too-many-redirects')
}

async function countKept(
  { sql }: Context,
  seedId: number,
  scope: SeedScope,
): Promise<Pick<Preview, 'keeps' | 'drops'>> {
  const indexed = sql`seed_id = ${seedId} AND state = 'indexed'`
  // Ids are hashes, so the lowest are a fair sample.
  const [sample, [{ total }]] = await Promise.all([
    sql<
      { url: string; hops: number }[]
    >`SELECT url, hops FROM frontier WHERE ${indexed} ORDER BY id LIMIT ${SAMPLE}`,
    sql<{ total: number }[]>`SELECT count(*) AS total FROM frontier WHERE ${indexed}`,
  ])
  const kept = sample.filter(({ url, hops }) => inScope(url, scope, Math.max(hops, 1))).length
  const keeps = sample.length === 0 ? 0 : Math.round((kept / sample.length) * total)
  return { keeps, drops: total - keeps }
}
