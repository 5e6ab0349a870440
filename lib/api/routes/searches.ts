import { z } from 'zod'
import { queriesAsCsv } from '../../portal/queries-csv.ts'
import { searchLog } from '../../portal/search-log.ts'
import { countQueries, queryCountSchema, searchSummarySchema, summarise } from '../../portal/statistics.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery } from '../paging.ts'

const MAX_EXPORTED = 100_000

const tags = ['searches']
const period = z.object({
  days: z.coerce.number().int().min(1).max(3650).default(7).describe('Today and the days before it'),
  utcOffset: z.coerce
    .number()
    .int()
    .min(-840)
    .max(840)
    .default(0)
    .describe('Where a day starts, in minutes ahead of UTC'),
})
const queries = period.extend({
  kind: z.enum(['top', 'empty']).default('top').describe('`empty` counts only searches that found nothing'),
})

export async function searchStatisticsRoutes(api: Api, context: Context): Promise<void> {
  const log = await context.use(searchLog)
  api.addHook('preHandler', () => log.flush())

  api.get(
    '/searches/summary',
    {
      schema: {
        summary: 'Count searches and clicks, in all and by day',
        tags,
        querystring: period,
        response: { 200: searchSummarySchema },
      },
    },
    ({ query }) => summarise(context.sql, query),
  )

  api.get(
    '/searches/queries',
    {
      schema: {
        summary: 'List the most searched queries',
        tags,
        querystring: queries.extend(pageQuery.shape),
        response: { 200: pageOf(queryCountSchema) },
      },
    },
    ({ query }) => countQueries(context.sql, query),
  )

  api.get(
    '/searches/queries.csv',
    {
      schema: {
        summary: `Export the ${MAX_EXPORTED} most searched queries for a spreadsheet`,
        tags,
        querystring: queries,
        response: { 200: { content: { 'text/csv': { schema: z.string() } } } },
      },
    },
    async ({ query }, reply) => {
      const { items } = await countQueries(context.sql, { ...query, offset: 0, limit: MAX_EXPORTED })
      return reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', `attachment; filename="${query.kind}-queries.csv"`)
        .send(queriesAsCsv(items))
    },
  )
}
