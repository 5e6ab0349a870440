import { z } from 'zod'
import { type AnalysisName, enqueueAnalysis, requestAnalysis } from '../../analyses/schedule.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery } from '../paging.ts'
import { analysisSchema } from '../word-schemas.ts'

export function analysisRoutes(api: Api, { prisma }: Context): void {
  api.get(
    '/analyses',
    {
      schema: {
        summary: 'List the background passes: links, categories and new words',
        tags: ['index'],
        querystring: pageQuery,
        response: { 200: pageOf(analysisSchema) },
      },
    },
    async ({ query: { offset, limit } }) => {
      const rows = await prisma.analysis.findMany({ orderBy: { name: 'asc' } })
      const items = rows.slice(offset, offset + limit).map((row) => ({
        name: row.name as AnalysisName,
        pending: row.requests > row.served || row.staleSince !== null,
        finishedAt: row.finishedAt?.toISOString() ?? null,
        tookMs: row.tookMs,
        error: row.error,
      }))
      return { items, total: rows.length }
    },
  )
}

/** Adds the route that asks for a run of one pass. */
export function addRunRoute(
  api: Api,
  context: Context,
  name: AnalysisName,
  { path, ...schema }: { path: string; summary: string; tags: string[] },
): void {
  const response = { 202: z.object({ analysis: z.literal(name) }) }
  const description = 'The run is over when the status is `idle`. `GET /analyses` tells how it went.'
  api.post(path, { schema: { ...schema, description, response } }, async (_request, reply) => {
    await requestAnalysis(context.sql, name)
    await enqueueAnalysis(context, name)
    return reply.code(202).send({ analysis: name })
  })
}
