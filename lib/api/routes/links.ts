import { z } from 'zod'
import { linkScore } from '../../links/analyze-links.ts'
import { hubsAndAuthorities } from '../../links/topic.ts'
import type { Context } from '../../runtime/context.ts'
import { liveSearch } from '../../runtime/live-search.ts'
import { MAX_LIMIT } from '../../search/types.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery } from '../paging.ts'
import { hubsAndAuthoritiesSchema, type RankedPage, rankedPageSchema } from '../word-schemas.ts'
import { addRunRoute } from './analyses.ts'

const tags = ['links']

export function linkRoutes(api: Api, context: Context): void {
  const { sql } = context
  addRunRoute(api, context, 'links', {
    path: '/links/analyze',
    summary: 'Compute PageRank and link texts now',
    tags,
  })

  api.get(
    '/links/top',
    {
      schema: {
        summary: 'List the pages by PageRank',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(rankedPageSchema) },
      },
    },
    async ({ query: { offset, limit } }) => {
      const [pages, [{ total }]] = await Promise.all([
        sql<Omit<RankedPage, 'score'>[]>`
          SELECT url, left(title, 200) AS title, rank
          FROM (SELECT * FROM page_ranks ORDER BY rank DESC, page_id OFFSET ${offset} LIMIT ${limit}) best
          JOIN pages ON id = page_id ORDER BY rank DESC, page_id`,
        sql`SELECT count(*) AS total FROM page_ranks`,
      ])
      return { items: pages.map((page) => ({ ...page, score: linkScore(page.rank) })), total }
    },
  )

  api.get(
    '/links/hits',
    {
      schema: {
        summary: "Find a query's hubs and authorities (HITS)",
        tags,
        querystring: z.object({ q: z.string(), limit: z.coerce.number().int().min(1).max(100).default(10) }),
        response: { 200: hubsAndAuthoritiesSchema },
      },
    },
    async ({ query: { q, limit } }) => {
      const service = await context.use(liveSearch)
      const { hits } = await service.search({ query: q, limit: MAX_LIMIT, fold: false })
      const full = hits.filter(({ match }) => match === 'full')
      return hubsAndAuthorities(
        sql,
        (full.length > 0 ? full : hits).map(({ url }) => url),
        limit,
      )
    },
  )
}
