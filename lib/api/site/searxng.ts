import type { FastifyRequest } from 'fastify'
import { linkable } from '../../portal/display.ts'
import { portalService } from '../../portal/portal.ts'
import { addressOf, DEFAULT_COUNT, type Parameters, readForm } from '../../portal/search-form.ts'
import { networkOf } from '../../portal/visitor.ts'
import type { Context } from '../../runtime/context.ts'
import { type Hit, MAX_DEPTH } from '../../search/types.ts'
import type { Api } from '../api.ts'
import { Problem } from '../problem.ts'
import { parameterOf, pathOf, SITE_ROUTE } from './request.ts'

const ENGINE = 'lanshan'

function resultOf(hit: Hit, index: number): object[] {
  const link = linkable(hit.url)
  if (!link) return []
  const { protocol, host, pathname, search, hash } = new URL(link)
  return [
    {
      url: hit.url,
      title: hit.title || hit.url,
      content: hit.snippet,
      publishedDate: hit.date ?? null,
      score: hit.score,
      engine: ENGINE,
      engines: [ENGINE],
      positions: [index + 1],
      category: 'general',
      template: 'default.html',
      parsed_url: [protocol.slice(0, -1), host, pathname, '', search.slice(1), hash.slice(1)],
    },
  ]
}

function parametersOf({ query, body }: FastifyRequest): Parameters {
  return { ...(query as Parameters), ...(body as Parameters | undefined) }
}

/** SearXNG takes its search call at the home page too, and many clients are given just that address. */
export function redirectHomeQueries(app: Api): void {
  app.addHook('onRequest', (request, reply, done) => {
    const isCall = pathOf(request) === '/' && (request.method === 'POST' || parameterOf(request, 'q') !== '')
    if (isCall) reply.redirect(`/search${URL.parse(request.url, 'http://host')?.search}`, 307)
    else done()
  })
}

/**
 * SearXNG's search call, by GET or as a posted form. Its `language` is ignored: clients send their
 * own locale there by default, which would hide every page in another language.
 */
export async function searxngRoute(app: Api, context: Context): Promise<void> {
  const portal = await context.use(portalService)
  app.removeAllContentTypeParsers()
  app.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string' },
    (_request, body, done) => done(null, Object.fromEntries(new URLSearchParams(body as string))),
  )

  app.route({
    ...SITE_ROUTE,
    method: ['GET', 'POST'],
    url: '/search',
    bodyLimit: 65_536,
    async handler(request, reply) {
      const { q, format = 'html', pageno, time_range } = parametersOf(request)
      const offset = (Math.max(Math.trunc(Number(pageno)) || 1, 1) - 1) * DEFAULT_COUNT
      const form = readForm({ q, time: time_range, pn: String(offset) })
      if (format === 'html' || format === 'rss') {
        return reply.redirect(addressOf(form, { pn: form.pn }, format === 'rss' ? '/feed' : '/s'), 303)
      }
      if (format !== 'json') throw new Problem(400, 'format: must be json, rss or html')
      if (!form.wd) throw new Problem(400, 'q: must not be empty')
      const answer = await portal.searchForm(form, networkOf(request.ip))
      return {
        query: form.wd,
        number_of_results: answer.total.value,
        results: offset < MAX_DEPTH ? answer.hits.flatMap(resultOf) : [],
        answers: [],
        corrections: answer.correction ? [answer.correction] : [],
        infoboxes: [],
        suggestions: answer.related,
        unresponsive_engines: [],
      }
    },
  })
}
