import { z } from 'zod'
import { liveCuration } from '../../portal/curation.ts'
import { isKeyword } from '../../portal/promotion-matcher.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery, idParams as params } from '../paging.ts'
import { Problem } from '../problem.ts'

/** Each is tried on every suggestion. */
const MAX_BLOCKED_TERMS = 10_000

const tags = ['searches']
export const blockedTermSchema = z.object({ id: z.int(), term: z.string() })

export async function blockedTermRoutes(api: Api, context: Context): Promise<void> {
  const { blockedTerm } = context.prisma
  const curation = await context.use(liveCuration)

  api.get(
    '/blocked-terms',
    {
      schema: {
        summary: 'List the blocked terms',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(blockedTermSchema) },
      },
    },
    async ({ query }) => ({
      items: await blockedTerm.findMany({ orderBy: { id: 'desc' }, skip: query.offset, take: query.limit }),
      total: await blockedTerm.count(),
    }),
  )

  api.post(
    '/blocked-terms',
    {
      schema: {
        summary: 'Keep a term out of hot searches, suggestions and related searches',
        tags,
        body: z.object({
          term: z
            .string()
            .trim()
            .max(100)
            .refine(isKeyword, 'must hold a letter, a digit or a Chinese character'),
        }),
        response: { 201: blockedTermSchema },
      },
    },
    async ({ body: { term } }, reply) => {
      if ((await blockedTerm.count()) >= MAX_BLOCKED_TERMS) {
        throw new Problem(409, `${MAX_BLOCKED_TERMS} terms are blocked already: remove some first.`)
      }
      const blocked = await blockedTerm.upsert({ where: { term }, create: { term }, update: { term } })
      await curation.changed()
      return reply.code(201).send(blocked)
    },
  )

  api.delete(
    '/blocked-terms/:id',
    {
      schema: {
        summary: 'Unblock a term',
        tags,
        params,
        response: { 204: z.undefined() },
      },
    },
    async ({ params: { id } }, reply) => {
      const { count } = await blockedTerm.deleteMany({ where: { id } })
      if (count === 0) throw new Problem(404, `No blocked term has the id ${id}.`)
      await curation.changed()
      return reply.code(204).send()
    },
  )
}
