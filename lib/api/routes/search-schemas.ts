import { z } from 'zod'
import { MAX_DEPTH, MAX_LIMIT, MODELS, SORTS } from '../../search/types.ts'

const flag = (description: string, fallback: boolean): z.ZodDefault<z.ZodCodec<z.ZodString, z.ZodBoolean>> =>
  z.stringbool().default(fallback).describe(description)

export const searchQuery = z
  .object({
    q: z.string().default('').describe('The query, filters included'),
    offset: z.coerce.number().int().min(0).default(0),
    limit: z.coerce.number().int().min(1).max(MAX_LIMIT).default(10),
    model: z.enum(MODELS).default('bm25'),
    sort: z.enum(SORTS).default('relevance'),
    explain: flag('Give the parts of each score', false),
    fold: flag('Fold near-duplicates, and keep one site from filling the first page', true),
    correct: flag('Correct a query that finds nothing', true),
    similar: z.string().optional().describe('List pages like the one at this address; q may add filters'),
  })
  .refine(({ offset, limit }) => offset + limit <= MAX_DEPTH, {
    path: ['offset'],
    message: `offset + limit may be at most ${MAX_DEPTH}`,
  })

const highlights = z.array(z.array(z.number().int()).length(2)).describe('UTF-16 offsets, [start, end)')

const hit = z.object({
  url: z.string(),
  title: z.string(),
  snippet: z.string().describe("A stretch of the page's text, unchanged"),
  cut: z
    .object({ start: z.boolean(), end: z.boolean() })
    .describe('Whether the snippet starts, and whether it ends, in the middle of a sentence'),
  score: z.number(),
  match: z.enum(['full', 'partial']),
  highlights: z.object({ title: highlights, snippet: highlights }),
  missing: z.array(z.string()).describe('The words that a partial match lacks'),
  duplicates: z.array(z.string()).describe('The addresses of near-duplicates folded into this hit'),
  moreFromSite: z.boolean().describe('Whether further hits from this site made room for other sites'),
  snapshot: z.boolean().describe('Whether the stored copy may be shown'),
  type: z.string(),
  date: z.string().optional().describe('The date that the page states, in ISO 8601'),
  crawledAt: z.string().optional().describe('When it was fetched or imported, in ISO 8601'),
  lang: z.string().optional(),
  category: z.string().optional(),
  explanation: z
    .array(z.object({ name: z.string(), value: z.number(), detail: z.string().optional() }))
    .optional(),
})

export const searchAnswer = z.object({
  query: z.string(),
  tookMs: z.number(),
  total: z.object({ value: z.number().int(), exact: z.boolean() }),
  hits: z.array(hit),
  correction: z.string().nullable().describe('What was searched instead, when the query found nothing'),
  related: z.array(z.string()),
})

export const suggestQuery = z.object({
  q: z.string().default('').describe('What has been typed so far: characters, pinyin or initials'),
  limit: z.coerce.number().int().min(1).max(20).default(10),
})
