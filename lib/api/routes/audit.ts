import { z } from 'zod'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery } from '../paging.ts'

const entry = z.object({
  id: z.int(),
  at: z.date(),
  actor: z.string(),
  method: z.string(),
  path: z.string(),
  detail: z.string().describe('JSON: what the row was called and the values that were sent, without secrets'),
})
export type AuditEntry = z.infer<typeof entry>

export function auditRoutes(api: Api, { prisma }: Context): void {
  api.get(
    '/audit',
    {
      schema: {
        summary: 'List who changed what, newest first',
        tags: ['accounts'],
        querystring: pageQuery.extend({ q: z.string().max(100).optional() }),
        response: { 200: pageOf(entry) },
      },
    },
    async ({ query: { q, offset, limit } }) => {
      const holds = { contains: q?.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' } as const
      const where = q ? { OR: [{ actor: holds }, { path: holds }, { detail: holds }] } : {}
      const rows = await prisma.auditEntry.findMany({
        where,
        orderBy: { id: 'desc' },
        skip: offset,
        take: limit,
      })
      return {
        items: rows.map((row) => ({ ...row, id: Number(row.id) })),
        total: await prisma.auditEntry.count({ where }),
      }
    },
  )
}
