import { z } from 'zod'
import { pageOf } from './paging.ts'
import { reasonSchema, seedUrlSchema, stateSchema } from './seed-schemas.ts'

const count = z.number().int()
const text = z.string().nullable()
const linksSchema = pageOf(z.object({ url: z.string(), text: z.string() }))
const linksInSchema = linksSchema.describe('Counted up to 1,000')

export const inspectionSchema = z.object({
  url: z.string(),
  indexed: z.boolean(),
  reason: reasonSchema,
  detail: z.string(),
  state: stateSchema.nullable(),
  seedId: count.nullable(),
  status: count.nullable(),
  depth: count.nullable(),
  fetchedAt: text,
  nextVisitAt: text,
  target: text.describe('Where it redirects, or the page that it duplicates or names as canonical'),
  history: z.array(
    z.object({ at: z.string(), status: count.nullable(), reason: reasonSchema, ms: z.number() }),
  ),
  page: z
    .object({
      title: z.string(),
      text: z.string(),
      keywords: z.array(z.string()),
      lang: text,
      type: text,
      date: text,
      category: text,
      pageRank: z.number().nullable().describe("As a multiple of the average page's"),
    })
    .nullable(),
  linksIn: linksInSchema,
  linksOut: linksSchema.describe('Links that lead outside every scope are counted but not listed'),
})
export type Inspection = z.infer<typeof inspectionSchema>

export const deadLinkSiteSchema = z.object({ seedId: count, site: z.string(), count })
export type DeadLinkSite = z.infer<typeof deadLinkSiteSchema>

export const deadLinkSchema = seedUrlSchema.extend({ linkedFrom: linksInSchema })
export type DeadLink = z.infer<typeof deadLinkSchema>
