import { lastCheck, requestCheck } from '../../pipeline/check.ts'
import { nextUpkeep } from '../../pipeline/merge-policy.ts'
import { reindexProgress, requestReindex } from '../../pipeline/reindex.ts'
import { listSegments } from '../../pipeline/segments.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { checkSchema, reindexSchema, segmentSchema } from '../index-schemas.ts'
import { pageOf, pageQuery } from '../paging.ts'

const tags = ['index']

export function segmentRoutes(api: Api, { sql }: Context): void {
  api.get(
    '/segments',
    {
      schema: {
        summary: 'List the segments, oldest first',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(segmentSchema) },
      },
    },
    async ({ query: { offset, limit } }) => {
      const segments = await listSegments(sql)
      const upkeep = nextUpkeep(segments)
      const items = segments.slice(offset, offset + limit).map((segment) => ({
        ...segment,
        upkeep: upkeep?.segments.includes(segment) ? upkeep.kind : null,
        createdAt: segment.createdAt.toISOString(),
      }))
      return { items, total: segments.length }
    },
  )

  api.post(
    '/check',
    { schema: { summary: 'Start to verify the index', tags, response: { 202: checkSchema } } },
    async (_request, reply) => {
      await requestCheck(sql)
      return reply.code(202).send(await lastCheck(sql))
    },
  )

  api.get(
    '/check',
    { schema: { summary: 'The last check of the index', tags, response: { 200: checkSchema } } },
    () => lastCheck(sql),
  )

  api.post(
    '/reindex',
    {
      schema: {
        summary: 'Start to rebuild the index from the stored pages',
        tags,
        response: { 202: reindexSchema },
      },
    },
    async (_request, reply) => {
      await requestReindex(sql)
      return reply.code(202).send(await reindexProgress(sql))
    },
  )

  api.get(
    '/reindex',
    { schema: { summary: 'The progress of the last reindex', tags, response: { 200: reindexSchema } } },
    () => reindexProgress(sql),
  )
}
