import { z } from 'zod'
import { categoryInput as body, removeCategory, saveCategory } from '../../categories/edit.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery, idParams as params } from '../paging.ts'
import { categorySchema } from '../word-schemas.ts'
import { addRunRoute } from './analyses.ts'

const tags = ['categories']

export function categoryRoutes(api: Api, context: Context): void {
  const { category } = context.prisma
  addRunRoute(api, context, 'categories', {
    path: '/categories/classify',
    summary: 'Label every page anew',
    tags,
  })

  api.get(
    '/categories',
    {
      schema: {
        summary: 'List the categories',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(categorySchema) },
      },
    },
    async ({ query: { offset, limit } }) => ({
      items: await category.findMany({ orderBy: { id: 'asc' }, skip: offset, take: limit }),
      total: await category.count(),
    }),
  )

  api.post(
    '/categories',
    {
      schema: {
        summary: 'Add a category, and label the pages',
        tags,
        body,
        response: { 201: categorySchema },
      },
    },
    async ({ body }, reply) => reply.code(201).send(await saveCategory(context, body)),
  )

  api.put(
    '/categories/:id',
    { schema: { summary: 'Replace a category', tags, params, body, response: { 200: categorySchema } } },
    ({ params: { id }, body }) => saveCategory(context, body, id),
  )

  api.delete(
    '/categories/:id',
    {
      schema: {
        summary: 'Remove a category; its pages stay',
        tags,
        params,
        response: { 204: z.undefined() },
      },
    },
    async ({ params: { id } }, reply) => {
      await removeCategory(context, id)
      return reply.code(204).send()
    },
  )
}
