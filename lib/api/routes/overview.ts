import { z } from 'zod'
import { problemsSchema, readProblems } from '../../overview/problems.ts'
import { KEPT_MINUTES } from '../../overview/samples.ts'
import { readSeries, seriesSchema } from '../../overview/series.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'

const tags = ['overview']

export function overviewRoutes(api: Api, { sql }: Context): void {
  api.get(
    '/overview/series',
    {
      schema: {
        summary: 'Crawl rate, queue, documents, index size, searches and latency over time',
        tags,
        querystring: z.object({ minutes: z.coerce.number().int().min(1).max(KEPT_MINUTES).default(60) }),
        response: { 200: seriesSchema },
      },
    },
    ({ query }) => readSeries(sql, query.minutes),
  )

  api.get(
    '/overview/problems',
    {
      schema: { summary: 'What is failing in the crawl, by cause', tags, response: { 200: problemsSchema } },
    },
    () => readProblems(sql),
  )
}
