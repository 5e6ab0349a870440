import { z } from 'zod'
import type { Context } from '../../runtime/context.ts'
import { acceptWord, rejectWord } from '../../words/candidates.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery, idParams as params } from '../paging.ts'
import { newWordSchema } from '../word-schemas.ts'
import { addRunRoute } from './analyses.ts'

const tags = ['words']

export function newWordRoutes(api: Api, context: Context): void {
  const { newWord } = context.prisma
  addRunRoute(api, context, 'new-words', {
    path: '/new-words/discover',
    summary: 'Look for new words now',
    tags,
  })

  api.get(
    '/new-words',
    {
      schema: {
        summary: 'List the candidates for the user dictionary, best first',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(newWordSchema) },
      },
    },
    async ({ query: { offset, limit } }) => {
      const where = { rejected: false }
      const items = await newWord.findMany({
        where,
        orderBy: [{ score: 'desc' }, { id: 'asc' }],
        skip: offset,
        take: limit,
      })
      return { items, total: await newWord.count({ where }) }
    },
  )

  for (const [verdict, summary, decide] of [
    ['accept', 'Move a candidate to the user dictionary', acceptWord],
    ['reject', 'Reject a candidate for good', rejectWord],
  ] as const) {
    api.post(
      `/new-words/:id/${verdict}`,
      { schema: { summary, tags, params, response: { 204: z.undefined() } } },
      async ({ params: { id } }, reply) => {
        await decide(context, id)
        return reply.code(204).send()
      },
    )
  }
}
