import type { Request, Route } from 'playwright-core'

/** A page split into chunks makes a few dozen. */
const MAX_REQUESTS = 100
const FETCHED = new Set(['script', 'xhr', 'fetch'])
/** Pages ask for their data with POST too, but a crawler has no business with PUT or DELETE. */
const METHODS = new Set(['GET', 'HEAD', 'POST'])
/** The browser's own identity is dropped, so that the crawler's stands. */
const UNSENT_HEADERS = /^(?:user-agent|sec-|accept-encoding|content-length|host|connection)/
/** The body arrives decoded and whole. */
const UNRETURNED_HEADERS = /^(?:content-encoding|content-length|transfer-encoding|location|link|alt-svc)$/i

export interface RenderRequest {
  method: string
  headers: Record<string, string>
  body?: Uint8Array
}

export interface RenderResponse {
  status: number
  headers: Record<string, string | string[] | undefined>
  body: Uint8Array
}

/** Fetches for a rendered page. It follows redirects itself, and throws to refuse. */
export type RenderFetch = (url: string, request: RenderRequest) => Promise<RenderResponse>

/** Answers every request of one rendered page. */
export class Traffic {
  /** Requests under way. */
  pending = 0
  /** Where a script tried to take the page. */
  destination: string | undefined
  private requests = 0
  private isServed = false

  constructor(
    private readonly document: { contentType: string; body: Buffer },
    private readonly fetch: RenderFetch,
  ) {}

  async answer(route: Route): Promise<void> {
    const request = route.request()
    if (request.isNavigationRequest()) return this.navigate(route)
    // Bundlers wait for a chunk's styles, and give up if they fail to load.
    if (request.resourceType() === 'stylesheet') return route.fulfill({ contentType: 'text/css', body: '' })
    const isWanted = FETCHED.has(request.resourceType()) && METHODS.has(request.method())
    if (!isWanted || ++this.requests > MAX_REQUESTS) return route.abort()
    this.pending++
    try {
      await route.fulfill(await this.relay(request))
    } catch {
      await route.abort()
    } finally {
      this.pending--
    }
  }

  /** Another page, in this frame or a new one, is for the crawl to visit in its turn. */
  private navigate(route: Route): Promise<void> {
    if (!this.isServed) {
      this.isServed = true
      return route.fulfill(this.document)
    }
    const request = route.request()
    if (request.method() === 'GET' && !request.frame().parentFrame()) this.destination ??= request.url()
    return route.abort('aborted')
  }

  private async relay(request: Request): Promise<Parameters<Route['fulfill']>[0]> {
    const response = await this.fetch(request.url(), {
      method: request.method(),
      headers: Object.fromEntries(
        Object.entries(request.headers()).filter(([name]) => !UNSENT_HEADERS.test(name)),
      ),
      body: request.postDataBuffer() ?? undefined,
    })
    // Where this header is missing Playwright adds one that lets any origin read the answer.
    const headers: Record<string, string> = { 'access-control-allow-origin': 'none' }
    for (const [name, value] of Object.entries(response.headers)) {
      if (value !== undefined && !UNRETURNED_HEADERS.test(name))
        headers[name.toLowerCase()] = [value].flat().join('\n')
    }
    return { status: response.status, headers, body: Buffer.from(response.body) }
  }
}
