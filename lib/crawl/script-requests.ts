import { LRUCache } from 'lru-cache'
import { UnreadableError } from '../extract/index.ts'
import { type Fetched, header } from './exchange.ts'
import { type FetchRequest, redirectOf } from './fetcher.ts'
import type { HostClient } from './host-client.ts'
import { TurnOver } from './pacer.ts'
import { FetchError } from './reasons.ts'
import { NoBrowserError, type Renderer, type RenderFetch } from './render.ts'
import { isAllowed } from './robots.ts'
import type { Seed } from './seed.ts'
import type { Render } from './visitor.ts'

const MAX_RESOURCE_BYTES = 16 * 2 ** 20
const MAX_REDIRECTS = 5
/** The pages of a site share their scripts, which are then fetched once a turn. */
const SCRIPT_CACHE_BYTES = 16 * 2 ** 20

/** Renders the pages of one host. What their scripts ask of that host keeps to its robots.txt and its pace. */
export function renderWith(renderer: Renderer, client: HostClient): Render {
  const scripts = new LRUCache<string, Fetched>({
    maxSize: SCRIPT_CACHE_BYTES,
    sizeCalculation: ({ bytes }) => 1 + (bytes?.length ?? 0),
  })

  async function fetchOnce(request: FetchRequest, seed: Seed): Promise<Fetched> {
    const cached = scripts.get(request.url)
    if (cached) return cached
    const own = client.owns(request.url)
    if (own && !isAllowed(await client.robots(request.url, seed), request.url)) throw new FetchError('robots')
    const fetched = await (own ? client.fetch(request, seed) : client.fetchElsewhere(request))
    if (fetched.status === 200 && /script/.test(header(fetched, 'content-type') ?? ''))
      scripts.set(request.url, fetched)
    return fetched
  }

  async function follow(first: Omit<FetchRequest, 'maxBytes'>, seed: Seed): ReturnType<RenderFetch> {
    let request = first
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const fetched = await fetchOnce({ ...request, maxBytes: () => MAX_RESOURCE_BYTES }, seed)
      const url = redirectOf(fetched, request.url)
      if (url === undefined)
        return { status: fetched.status, headers: fetched.headers, body: fetched.bytes ?? Buffer.alloc(0) }
      request = { url }
    }
    throw new FetchError('too-many-redirects')
  }

  return async (resource, seed) => {
    let interrupted = false
    const fetch: RenderFetch = (url, init) =>
      follow({ url, ...init }, seed).catch((error) => {
        interrupted ||= error instanceof TurnOver
        throw error
      })
    const page = await renderer.render(resource, fetch).catch((error: Error) => {
      if (error instanceof UnreadableError) throw error
      if (error instanceof NoBrowserError) throw new FetchError('needs-browser', error.message)
      throw new FetchError('unread', `The browser failed: ${error.message.split('\n')[0]}`)
    })
    // Half a page must not be taken for the whole.
    if (interrupted) throw new TurnOver()
    return page
  }
}
