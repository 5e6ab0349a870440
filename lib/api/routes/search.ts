import { z } from 'zod'
import { portalService } from '../../portal/portal.ts'
import { promotedSchema } from '../../portal/promotion-schema.ts'
import { networkOf } from '../../portal/visitor.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { searchAnswer, searchQuery, suggestQuery } from './search-schemas.ts'

export async function searchRoutes(api: Api, context: Context): Promise<void> {
  const portal = await context.use(portalService)

  api.get(
    '/search',
    {
      config: { public: true },
      // The answer is built from these types, and checking it again would cost a tenth of a search.
      serializerCompiler: () => JSON.stringify,
      schema: {
        summary: 'Search',
        tags: ['search'],
        querystring: searchQuery,
        response: { 200: searchAnswer.extend({ promoted: z.array(promotedSchema) }) },
      },
    },
    (request) => {
      const { q, ...options } = request.query
      return portal.search({ query: q, ...options }, networkOf(request.ip))
    },
  )

  api.get(
    '/suggest',
    {
      config: { public: true },
      schema: {
        summary: 'Complete what is being typed',
        tags: ['search'],
        querystring: suggestQuery,
        response: { 200: z.object({ suggestions: z.array(z.string()) }) },
      },
    },
    async ({ query }) => ({ suggestions: await portal.suggest(query.q, query.limit) }),
  )
}
