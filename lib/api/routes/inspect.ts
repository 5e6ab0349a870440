import { z } from 'zod'
import { EXPLANATIONS } from '../../crawl/reasons.ts'
import { parseTypedUrl } from '../../crawl/typed-url.ts'
import { inspect, resolveTypedUrl } from '../../frontier/inspect.ts'
import { blockUrl, fetchNow, unblockUrl } from '../../frontier/url-actions.ts'
import { countDeadLinks, listBlocks, listDeadLinks } from '../../frontier/url-lists.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { deadLinkSchema, deadLinkSiteSchema, inspectionSchema } from '../inspect-schemas.ts'
import { pageOf, pageQuery } from '../paging.ts'
import { Problem } from '../problem.ts'
import { seedIdSchema, typedUrlSchema } from '../seed-schemas.ts'

const tags = ['inspect']
const address = z.object({ url: typedUrlSchema })

export function inspectRoutes(api: Api, context: Context): void {
  const { sql } = context

  api.get(
    '/inspect',
    {
      schema: {
        summary: 'Why a URL is or is not in the index',
        tags,
        querystring: address,
        response: { 200: inspectionSchema },
      },
    },
    async ({ query }) => inspect(sql, await resolveTypedUrl(sql, query.url)),
  )

  api.post(
    '/inspect/fetch',
    { schema: { summary: 'Fetch a URL now', tags, body: address, response: { 202: address } } },
    async ({ body }, reply) => {
      const url = await resolveTypedUrl(sql, body.url)
      const refusal = await fetchNow(context, parseTypedUrl(url))
      if (refusal) throw new Problem(409, EXPLANATIONS[refusal])
      return reply.code(202).send({ url })
    },
  )

  api.get(
    '/blocks',
    {
      schema: {
        summary: 'List blocked URLs',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(z.object({ url: z.string() })) },
      },
    },
    ({ query }) => listBlocks(sql, query),
  )

  api.post(
    '/blocks',
    {
      schema: {
        summary: 'Remove a URL from the index and never fetch it again',
        tags,
        body: address,
        response: { 204: z.undefined() },
      },
    },
    async ({ body }, reply) => {
      await blockUrl(context, parseTypedUrl(await resolveTypedUrl(sql, body.url)))
      return reply.code(204).send()
    },
  )

  api.delete(
    '/blocks',
    { schema: { summary: 'Lift a block', tags, querystring: address, response: { 204: z.undefined() } } },
    async ({ query }, reply) => {
      const url = parseTypedUrl(await resolveTypedUrl(sql, query.url))
      if (!(await unblockUrl(context, url))) throw new Problem(404, 'That URL is not blocked.')
      return reply.code(204).send()
    },
  )

  api.get(
    '/dead-links',
    {
      schema: {
        summary: 'Count dead links by site',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(deadLinkSiteSchema) },
      },
    },
    ({ query }) => countDeadLinks(sql, query),
  )

  api.get(
    '/dead-links/:seedId',
    {
      schema: {
        summary: "List a site's dead links, with the pages that hold them",
        tags,
        params: z.object({ seedId: seedIdSchema }),
        querystring: pageQuery,
        response: { 200: pageOf(deadLinkSchema) },
      },
    },
    ({ params, query }) => listDeadLinks(sql, params.seedId, query),
  )
}
