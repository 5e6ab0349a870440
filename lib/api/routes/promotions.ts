import { z } from 'zod'
import type { Promotion } from '../../db/generated/client.ts'
import { liveCuration } from '../../portal/curation.ts'
import { isKeyword } from '../../portal/promotion-matcher.ts'
import { promotionSchema } from '../../portal/promotion-schema.ts'
import { searchLog } from '../../portal/search-log.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery, idParams as params } from '../paging.ts'
import { Problem } from '../problem.ts'

/** Every web process holds them all in memory. */
const MAX_PROMOTIONS = 10_000

const tags = ['promotions']
const moment = z.iso
  .datetime({ offset: true })
  .refine((text) => /^(19|[2-8]\d)/.test(text), 'must be between the years 1900 and 8999')
  .nullable()

const fields = z.object({
  title: z.string().trim().min(1).max(200),
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).max(2000),
  description: z.string().trim().max(500),
  keywords: z
    .array(z.string().trim().max(50).refine(isKeyword, 'must hold a letter, a digit or a Chinese character'))
    .min(1)
    .max(100),
  priority: z.int().min(-1_000_000).max(1_000_000).describe('Higher comes first'),
  startsAt: moment,
  endsAt: moment,
})

function present({
  startsAt,
  endsAt,
  views,
  clicks,
  ...promotion
}: Promotion): z.infer<typeof promotionSchema> {
  return {
    ...promotion,
    startsAt: startsAt?.toISOString() ?? null,
    endsAt: endsAt?.toISOString() ?? null,
    views: Number(views),
    clicks: Number(clicks),
  }
}

function checkDates({
  startsAt,
  endsAt,
}: {
  startsAt?: Date | string | null
  endsAt?: Date | string | null
}): void {
  if (startsAt && endsAt && new Date(endsAt) <= new Date(startsAt)) {
    throw new Problem(400, 'endsAt: must be after startsAt')
  }
}

export async function promotionRoutes(api: Api, context: Context): Promise<void> {
  const { promotion } = context.prisma
  const curation = await context.use(liveCuration)
  const log = await context.use(searchLog)

  async function existing(id: number): Promise<Promotion> {
    const found = await promotion.findUnique({ where: { id } })
    if (!found) throw new Problem(404, `No promotion has the id ${id}.`)
    return found
  }

  api.get(
    '/promotions',
    {
      schema: {
        summary: 'List promoted results with their counts',
        tags,
        querystring: pageQuery,
        response: { 200: pageOf(promotionSchema) },
      },
    },
    async ({ query }) => {
      await log.flush()
      const items = await promotion.findMany({
        orderBy: { id: 'desc' },
        skip: query.offset,
        take: query.limit,
      })
      return { items: items.map(present), total: await promotion.count() }
    },
  )

  api.post(
    '/promotions',
    {
      schema: {
        summary: 'Promote a link for some keywords',
        tags,
        body: fields.partial({ description: true, priority: true, startsAt: true, endsAt: true }),
        response: { 201: promotionSchema },
      },
    },
    async ({ body }, reply) => {
      checkDates(body)
      if ((await promotion.count()) >= MAX_PROMOTIONS) {
        throw new Problem(409, `There are ${MAX_PROMOTIONS} promotions already: remove some first.`)
      }
      const created = await promotion.create({ data: { description: '', priority: 0, ...body } })
      await curation.changed()
      return reply.code(201).send(present(created))
    },
  )

  api.patch(
    '/promotions/:id',
    {
      schema: {
        summary: 'Edit a promotion',
        tags,
        params,
        body: fields.partial(),
        response: { 200: promotionSchema },
      },
    },
    async ({ params: { id }, body }) => {
      checkDates({ ...(await existing(id)), ...body })
      const updated = await promotion.update({ where: { id }, data: body })
      await curation.changed()
      return present(updated)
    },
  )

  api.delete(
    '/promotions/:id',
    { schema: { summary: 'Remove a promotion', tags, params, response: { 204: z.undefined() } } },
    async ({ params: { id } }, reply) => {
      await existing(id)
      await promotion.deleteMany({ where: { id } })
      await curation.changed()
      return reply.code(204).send()
    },
  )
}
