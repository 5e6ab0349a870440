import { z } from 'zod'

export const newWordSchema = z.object({
  id: z.int(),
  word: z.string(),
  count: z.int().describe('Its occurrences in the pages that were read'),
  cohesion: z.number().describe('The mutual information of its two most loosely bound parts, in bits'),
  entropy: z.number().describe('The entropy of its neighbours on the side where they vary less, in bits'),
  score: z.number(),
  example: z.string().describe('One occurrence, with the text around it'),
})
export type NewWord = z.infer<typeof newWordSchema>

export const categorySchema = z.object({
  id: z.int(),
  name: z.string(),
  examples: z.array(z.string()),
  examplePages: z.int().describe('Stored pages that the examples named at the last classification'),
  pages: z.int().describe('Pages with this label after the last classification, examples included'),
})
export type Category = z.infer<typeof categorySchema>

const scoredPage = z.object({ url: z.string(), title: z.string(), score: z.number() })

export const rankedPageSchema = scoredPage.extend({
  score: z.number().describe('The link score, from 0 to 1'),
  rank: z.number().describe("PageRank, as a multiple of the average page's"),
})
export type RankedPage = z.infer<typeof rankedPageSchema>

export const hubsAndAuthoritiesSchema = z.object({
  hubs: z.array(scoredPage),
  authorities: z.array(scoredPage),
  links: z
    .array(z.object({ from: z.string(), to: z.string() }))
    .describe('From these hubs to these authorities'),
})
export type HubsAndAuthorities = z.infer<typeof hubsAndAuthoritiesSchema>

export const analysisSchema = z.object({
  name: z.enum(['links', 'categories', 'new-words']),
  pending: z.boolean().describe('Whether a run has been asked for, or the pages have changed since the last'),
  finishedAt: z.iso.datetime().nullable(),
  tookMs: z.int().nullable(),
  error: z.string().nullable().describe('Why the last run failed'),
})
export type AnalysisState = z.infer<typeof analysisSchema>
