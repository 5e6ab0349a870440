import type { FastifyReply, FastifyRequest } from 'fastify'
import type { Context } from '../runtime/context.ts'
import type { Api } from './api.ts'
import { authenticators } from './authenticators.ts'
import { Problem } from './problem.ts'

/** Refuses every route under /api to all but admins, unless the route is declared public. */
export function guardRoutes(app: Api, context: Context): void {
  async function authorise(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    // A cache in front would otherwise keep an export for its file name, and hand it to anyone.
    reply.header('cache-control', 'no-store')
    for (const authenticate of authenticators) {
      request.admin = await authenticate(context, request)
      if (request.admin) return
    }
    throw new Problem(401, 'This call needs an admin token or login.', {
      'www-authenticate': 'Bearer',
    })
  }

  app.decorateRequest('admin', null)
  app.addHook('onRoute', (route) => {
    if (route.config?.public || !route.url.startsWith('/api/')) return
    route.onRequest = [authorise, ...[route.onRequest ?? []].flat()]
  })
}
