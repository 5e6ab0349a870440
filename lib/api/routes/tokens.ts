import { z } from 'zod'
import { createToken } from '../../accounts/tokens.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery, idParams as params } from '../paging.ts'
import { Problem } from '../problem.ts'

const token = z.object({
  id: z.int(),
  name: z.string(),
  createdBy: z.string(),
  createdAt: z.date(),
  lastUsedAt: z.date().nullable(),
})
export type Token = z.infer<typeof token>

const tags = ['accounts']

export function tokenRoutes(api: Api, context: Context): void {
  const { apiToken } = context.prisma

  api.get(
    '/tokens',
    {
      schema: {
        summary: 'List the API tokens',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(token) },
      },
    },
    async ({ query }) => ({
      items: await apiToken.findMany({ orderBy: { id: 'desc' }, skip: query.offset, take: query.limit }),
      total: await apiToken.count(),
    }),
  )

  api.post(
    '/tokens',
    {
      schema: {
        summary: 'Make an API token',
        tags,
        body: z.object({ name: z.string().trim().min(1).max(100) }),
        response: { 201: token.extend({ token: z.string().describe('Given this once and never again') }) },
      },
    },
    async ({ body, admin }, reply) => {
      const createdBy = admin?.id || 'LANSHAN_ADMIN_TOKEN'
      return reply.code(201).send(await createToken(context, body.name, createdBy))
    },
  )

  api.delete(
    '/tokens/:id',
    {
      schema: {
        summary: 'Revoke an API token',
        tags,
        params,
        response: { 204: z.undefined() },
      },
    },
    async ({ params }, reply) => {
      const { count } = await apiToken.deleteMany({ where: params })
      if (count === 0) throw new Problem(404, `No token has the id ${params.id}.`)
      return reply.code(204).send()
    },
  )
}
