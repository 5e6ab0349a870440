import { z } from 'zod'

import { parseTypedUrl } from '../../crawl/typed-url.ts'
import { addSeeds } from '../../frontier/add-seeds.ts'
import { editSeed, recrawlSeed, removeSeed } from '../../frontier/edit-seeds.ts'
import { listSeeds, reportsOf, type SeedReport } from '../../frontier/seed-reports.ts'
import type { SeedSettings } from '../../frontier/seed-settings.ts'
import { listUrls } from '../../frontier/url-lists.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery } from '../paging.ts'
import { Problem } from '../problem.ts'
import * as schemas from '../seed-schemas.ts'

const MAX_LIST_BYTES = 4 * 2 ** 20
const tags = ['seeds']
const params = z.object({ id: schemas.seedIdSchema })

export function seedRoutes(api: Api, context: Context): void {
  const { sql } = context

  async function report(id: number): Promise<SeedReport> {
    return (await reportsOf(sql, [id]))[0] ?? noSuchSeed(id)
  }

  api.get(
    '/seeds',
    {
      schema: {
        summary: 'List seeds, newest first',
        tags,
        querystring: pageQuery.extend({ q: z.string().max(2048).optional() }),
        response: { 200: pageOf(schemas.seedSchema) },
      },
    },
    (request) => listSeeds(sql, request.query),
  )

  api.post(
    '/seeds',
    {
      schema: {
        summary: 'Add a seed and start its crawl; one that exists is left as it is',
        tags,
        body: schemas.newSeedSchema,
        response: { 200: schemas.seedSchema, 201: schemas.seedSchema },
      },
    },
    async ({ body: { url, ...patch } }, reply) => {
      const [{ id, created }] = await addSeeds(context, [url], toSettings(patch))
      return reply.code(created ? 201 : 200).send(await report(id))
    },
  )

  api.get(
    '/seeds/:id',
    {
      schema: {
        summary: 'Read a seed, with its progress',
        tags,
        params,
        response: { 200: schemas.seedSchema },
      },
    },
    (request) => report(request.params.id),
  )

  api.patch(
    '/seeds/:id',
    {
      schema: {
        summary: 'Edit, pause or resume a seed',
        tags,
        params,
        body: schemas.seedPatchSchema,
        response: { 200: schemas.seedSchema },
      },
    },
    async ({ params: { id }, body }) => {
      await editSeed(context, id, toSettings(body))
      return report(id)
    },
  )

  api.delete(
    '/seeds/:id',
    {
      schema: {
        summary: 'Remove a seed, and the pages that no other covers',
        tags,
        params,
        response: { 204: z.undefined() },
      },
    },
    async ({ params: { id } }, reply) =>
      (await removeSeed(context, id)) ? reply.code(204).send() : noSuchSeed(id),
  )

  api.post(
    '/seeds/:id/recrawl',
    { schema: { summary: 'Revisit all its pages now', tags, params, response: { 202: schemas.seedSchema } } },
    async ({ params: { id } }, reply) => {
      await recrawlSeed(context, id)
      return reply.code(202).send(await report(id))
    },
  )

  api.get(
    '/seeds/:id/urls',
    {
      schema: {
        summary: "List a seed's URLs by state or reason",
        tags,
        params,
        querystring: pageQuery.extend({
          state: schemas.stateSchema.optional(),
          reason: schemas.reasonSchema.optional(),
        }),
        response: { 200: pageOf(schemas.seedUrlSchema) },
      },
    },
    (request) => listUrls(sql, request.params.id, request.query),
  )

  api.post(
    '/seeds/preview',
    {
      config: { audit: false },
      schema: {
        summary: 'See what a scope would take, by fetching its start page',
        tags,
        body: schemas.previewRequestSchema,
        response: { 200: schemas.previewSchema },
      },
    },
    async ({ body: { url, seedId, ...scope } }) => {
      const { previewScope } = await import('../../frontier/preview.ts')
      return previewScope(context, { ...scope, url: parseTypedUrl(url) }, seedId)
    },
  )
}

export function seedImportRoutes(api: Api, context: Context): void {
  api.removeAllContentTypeParsers()
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body))
  api.post(
    '/seeds/import',
    {
      bodyLimit: MAX_LIST_BYTES,
      schema: {
        summary: 'Add seeds from a list or a CSV file, sent as the body',
        tags,
        consumes: ['text/plain', 'text/csv', 'application/octet-stream'],
        response: { 200: schemas.seedImportSchema },
      },
    },
    async ({ body }) => {
      const { readSeedList } = await import('../../crawl/seed-list.ts')
      const { urls, rejected } = readSeedList(Buffer.isBuffer(body) ? body : Buffer.alloc(0))
      const seeds = await addSeeds(context, urls)
      const added = seeds.filter(({ created }) => created).length
      return { added, existing: seeds.length - added, rejected }
    },
  )
}

function noSuchSeed(id: number): never {
  throw new Problem(404, `No seed has the id ${id}.`)
}

function toSettings({ headers, basicAuth, confirmPublic, ...settings }: schemas.SeedPatch): SeedSettings {
  if (!headers && !basicAuth) return settings
  const all = Object.fromEntries(
    Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
  )
  if (basicAuth)
    all.authorization = `Basic ${Buffer.from(`${basicAuth.username}:${basicAuth.password}`).toString('base64')}`
  if (Object.keys(all).length > 0 && !confirmPublic) {
    throw new Problem(
      422,
      'Pages fetched with credentials can be searched by anyone. Set confirmPublic to accept that.',
    )
  }
  return { ...settings, headers: all }
}
