import type { IncomingHttpHeaders, RequestListener } from 'node:http'
import { type Pages, serveSite } from '../harness/site.ts'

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
