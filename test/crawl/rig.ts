import type { IncomingHttpHeaders, RequestListener } from 'node:http'
import { crawlIsBusy } from '../../lib/frontier/dispatch.ts'
import { startWorkers } from '../../workers/run.ts'
import { testApi } from '../harness/api.ts'
import { testContext } from '../harness/context.ts'
import { type Pages, serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'

export type Rig = Awaited<ReturnType<typeof crawlRig>>

/** The API and the crawl workers, in this process. Tests in one file share it, each with sites of its own. */
export async function crawlRig(env = {}) {
  const { app, context, call } = await testApi(await testContext(env))
  const { sql } = context
  await startWorkers(context, ['crawl', 'review-seeds'])

  /** Waits until nothing is due on a site's host, whatever other tests are doing. */
  const settled = (site: { url: string }) =>
    until(async () => {
      const { count } = await sql`
        SELECT FROM hosts WHERE name = ${new URL(site.url).host} AND due_at < now() + interval '5 seconds'
        UNION ALL SELECT FROM seeds WHERE review_from IS NOT NULL`
      return count === 0
    }, `the crawl of ${site.url} to end`)

  async function api(method: 'GET' | 'POST' | 'PATCH' | 'DELETE', path: string, body?: object) {
    const response = await call(method, `/api/v1${path}`, body)
    if (response.statusCode >= 400) throw new Error(`${response.statusCode} ${response.json().detail}`)
    return response.body ? response.json() : undefined
  }

  async function crawl(site: { url: string }, settings: object = {}): Promise<number> {
    const { id } = await api('POST', '/seeds', { url: site.url, ...settings })
    await settled(site)
    return id
  }

  async function recrawl(site: { url: string }, id: number) {
    await api('POST', `/seeds/${id}/recrawl`)
    await settled(site)
  }

  /** The paths of a site's stored pages, in order. */
  async function paths(site: { url: string }): Promise<string[]> {
    const rows = await sql`SELECT url FROM pages WHERE starts_with(url, ${site.url}) ORDER BY url`
    return rows.map(({ url }) => url.slice(site.url.length - 1))
  }

  const inspect = (site: { url: string }, path: string) =>
    api('GET', `/inspect?url=${encodeURIComponent(site.url + path.slice(1))}`)
  const idle = () => until(async () => !(await crawlIsBusy(sql)), 'all crawls to end')

  return { app, context, sql, api, call, crawl, recrawl, settled, idle, paths, inspect }
}

let made = 0

/** A page whose text no other has, unless `text` is given. */
export function page(
  links: string[] = [],
  { head = '', text = `Words of its own: word${made++}.` } = {},
): string {
  const anchors = links.map((href) => `<a href="${href}">link</a>`).join(' ')
  return `<!doctype html><html><head><title>A page</title>${head}</head><body><p>${text}</p>${anchors}</body></html>`
}

export function answer(
  status: number,
  headers: Record<string, string> = {},
  body: string | Buffer = '',
): RequestListener {
  return (_, response) => response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body)
}

export const redirect = (location: string, status = 302) => answer(status, { location })

/** Pages for `serveSite` in which every path that `named` lacks is answered by `rest`. */
export function everyPath(named: Record<string, string | RequestListener>, rest: (url: string) => string) {
  const fallback: RequestListener = (request, response) =>
    answer(200, {}, rest(request.url ?? ''))(request, response)
  const known = { '/robots.txt': answer(404), '/sitemap.xml': answer(404), ...named }
  return new Proxy(known, { get: (pages, path: string) => pages[path as keyof typeof pages] ?? fallback })
}

export function sitemap(...entries: (string | [url: string, lastmod: string])[]): string {
  const items = entries.map((entry) => {
    const [url, lastmod] = [entry].flat()
    return `<url><loc>${url}</loc>${lastmod ? `<lastmod>${lastmod}</lastmod>` : ''}</url>`
  })
  return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${items.join('')}</urlset>`
}

export interface Logged {
  path: string
  headers: IncomingHttpHeaders
  at: number
}

/** A site that also notes when each request came, and with which headers. */
export async function watchedSite(pages: Pages) {
  const log: Logged[] = []
  const watch: RequestListener = (request, response) => {
    const { url: path = '', headers } = request
    log.push({ path, headers, at: performance.now() })
    const found = pages[path] ?? answer(404)
    ;(typeof found === 'function' ? found : answer(200, {}, found))(request, response)
  }
  return { ...(await serveSite(new Proxy({}, { get: () => watch }))), log }
}

/** In milliseconds, rounded up, since the crawler's clock counts whole ones. */
export function shortestGap(log: Logged[]): number {
  return Math.ceil(Math.min(...log.slice(1).map(({ at }, before) => at - log[before].at)))
}
