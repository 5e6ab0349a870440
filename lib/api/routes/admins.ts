import { z } from 'zod'
import { emailSchema, removeAdmin } from '../../accounts/admins.ts'
import { createSetupLink } from '../../accounts/setup-link.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery } from '../paging.ts'
import { Problem } from '../problem.ts'

const account = z.object({ id: z.string(), email: z.string(), createdAt: z.date() })
export type Account = z.infer<typeof account>

const link = z.object({
  path: z.string().describe("To be opened under this server's address"),
  expiresAt: z.date(),
})

const tags = ['accounts']

export function adminRoutes(api: Api, context: Context): void {
  const { admin } = context.prisma

  api.get(
    '/admins',
    {
      schema: {
        summary: 'List the admins',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(account) },
      },
    },
    async ({ query }) => ({
      items: await admin.findMany({ orderBy: { email: 'asc' }, skip: query.offset, take: query.limit }),
      total: await admin.count(),
    }),
  )

  api.post(
    '/admins/links',
    {
      schema: {
        summary: 'Make a one-time link that adds an admin or resets their password',
        tags,
        body: z.object({ email: emailSchema }),
        response: { 201: link },
      },
    },
    async ({ body }, reply) => reply.code(201).send(await createSetupLink(context, body.email)),
  )

  api.delete(
    '/admins/:id',
    {
      schema: {
        summary: 'Remove an admin, with their logins and tokens',
        tags,
        params: z.object({ id: z.uuid() }),
        response: { 204: z.undefined() },
      },
    },
    async ({ params }, reply) => {
      const outcome = await removeAdmin(context, params.id)
      if (outcome === 'unknown') throw new Problem(404, `No admin has the id ${params.id}.`)
      if (outcome === 'last') throw new Problem(409, 'The only admin cannot be removed.')
      return reply.code(204).send()
    },
  )
}
