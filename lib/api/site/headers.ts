import { randomUUID } from 'node:crypto'
import { NETWORK_HEADER, pagePolicy } from '../../portal/headers.ts'
import { networkOf } from '../../portal/visitor.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pathOf } from './request.ts'

/** What scripts on other sites may read. None of it depends on a credential. */
const OPEN_PATHS = new Set([
  '/api/v1/search',
  '/api/v1/suggest',
  '/api/v1/openapi.json',
  '/search',
  '/feed',
  '/autocompleter',
  '/widget.js',
])

export function setHeaders(app: Api, { config }: Context): void {
  app.addHook('onRequest', (request, reply, done) => {
    const path = pathOf(request)
    reply.header('x-content-type-options', 'nosniff')
    if (!path.startsWith('/api/')) {
      // Next finds the nonce for its scripts in the request's copy of the policy.
      const policy = pagePolicy(randomUUID(), config.pages === 'dev')
      request.raw.headers['content-security-policy'] = policy
      request.raw.headers[NETWORK_HEADER] = networkOf(request.ip)
      // A site that is clicked learns where its visitor came from, but not the query.
      reply
        .header('content-security-policy', policy)
        .header('referrer-policy', 'strict-origin-when-cross-origin')
    }
    if (!OPEN_PATHS.has(path)) return done()
    reply.header('access-control-allow-origin', '*').header('access-control-expose-headers', 'retry-after')
    if (request.method !== 'OPTIONS') return done()
    reply
      .code(204)
      .header('access-control-allow-headers', '*')
      .header('access-control-max-age', 86_400)
      .send()
  })
}
