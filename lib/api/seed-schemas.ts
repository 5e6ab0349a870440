import { z } from 'zod'
import { REASONS, STATES } from '../crawl/reasons.ts'
import { SCOPES } from '../crawl/seed.ts'

const count = z.number().int()
const line = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(max)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be one line of text')
const patterns = z.array(line(500).min(1)).max(200)
/** These frame the request, or are the crawler's own to set. */
const RESERVED_HEADER =
  /^(?:host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|content-length|accept-encoding|user-agent|if-.*|proxy-.*)$/i

export const reasonSchema = z.enum(REASONS)
export const stateSchema = z.enum(STATES)
export const seedIdSchema = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1)
export const typedUrlSchema = z.string().max(4096).describe('A web address; the scheme may be left out')

const scopeFields = {
  scope: z
    .enum(SCOPES)
    .describe("The seed's folder, its host, its host with subdomains, or its host and `depth` links beyond"),
  depth: count.min(1).max(10),
  include: patterns.describe(
    'If any are given, a URL must contain one. `*` stands for any text, a final `$` for the end',
  ),
  exclude: patterns.describe('A URL must contain none of these'),
}

const settingFields = {
  ...scopeFields,
  pageLimit: count.min(1).max(1_000_000_000),
  schedule: line(100).nullable().describe("A cron line for recrawls, in the server's time zone"),
  delayMs: count
    .min(0)
    .max(3_600_000)
    .nullable()
    .describe('The pause between requests; null for the default'),
  connections: count.min(1).max(32).nullable(),
  paused: z.boolean(),
}

export const seedPatchSchema = z
  .strictObject({
    ...settingFields,
    headers: z
      .record(
        z
          .string()
          .regex(/^[\w-]{1,100}$/)
          .refine((name) => !RESERVED_HEADER.test(name), 'is set by the crawler'),
        z.string().regex(/^[ -~]{0,4096}$/, 'must be printable ASCII'),
      )
      .refine((headers) => Object.keys(headers).length <= 20, 'may hold 20 headers at most')
      .describe("Sent to the seed's own host only. Replaces all stored headers and credentials"),
    basicAuth: z.object({ username: line(200), password: z.string().max(1000) }),
    confirmPublic: z
      .boolean()
      .describe('Needed with credentials: anyone can search the pages that they open'),
  })
  .partial()
export type SeedPatch = z.infer<typeof seedPatchSchema>

export const newSeedSchema = seedPatchSchema.extend({ url: typedUrlSchema })

export const seedSchema = z.object({
  id: count,
  url: z.string(),
  ...settingFields,
  nextRunAt: z.string().nullable(),
  headerNames: z.array(z.string()),
  createdAt: z.string(),
  activity: z.enum(['crawling', 'paused', 'idle', 'failing']),
  problem: z.object({ reason: reasonSchema, detail: z.string() }).nullable(),
  progress: z.object({ queued: count, indexed: count, failed: count, skipped: count }),
  causes: z.array(z.object({ reason: reasonSchema, count })),
})
export type Seed = z.infer<typeof seedSchema>

export const seedImportSchema = z.object({
  added: count,
  existing: count,
  rejected: z.array(z.object({ line: count, error: z.string() })),
})

export const previewRequestSchema = z.object({
  url: typedUrlSchema,
  scope: scopeFields.scope.default('path'),
  depth: scopeFields.depth.default(1),
  include: scopeFields.include.default([]),
  exclude: scopeFields.exclude.default([]),
  seedId: count
    .min(1)
    .max(2 ** 31 - 1)
    .optional()
    .describe('An existing seed, to count the pages that it would keep and drop'),
})

export const previewSchema = z.object({
  url: z.string(),
  covers: z.string(),
  links: z.array(z.object({ url: z.string(), inScope: z.boolean() })),
  problem: z.string().nullable(),
  keeps: count.nullable(),
  drops: count.nullable(),
})
export type ScopePreview = z.infer<typeof previewSchema>

export const seedUrlSchema = z.object({
  url: z.string(),
  state: stateSchema,
  reason: reasonSchema,
  detail: z.string(),
  status: count.nullable(),
  fetchedAt: z.string().nullable(),
})
export type SeedUrl = z.infer<typeof seedUrlSchema>
