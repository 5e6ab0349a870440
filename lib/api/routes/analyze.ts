import { z } from 'zod'
import type { Context } from '../../runtime/context.ts'
import { analyze } from '../../text/analysis.ts'
import { ENTITY_TYPES } from '../../text/entities.ts'
import { METHODS, segment } from '../../text/segmenters.ts'
import { liveLexicon } from '../../words/live-lexicon.ts'
import type { Api } from '../api.ts'

/** The work is done on the thread that answers searches. */
const MAX_TEXT_LENGTH = 5000

const place = { start: z.int(), end: z.int() }

export const textAnalysis = z.object({
  segmentations: z.array(z.object({ method: z.enum(METHODS), words: z.array(z.string()) })),
  words: z.array(z.object({ word: z.string(), tag: z.string(), ...place })).describe('By the default method'),
  entities: z.array(z.object({ text: z.string(), type: z.enum(ENTITY_TYPES), ...place })),
  keywords: z.array(z.string()),
})

const body = z.object({
  text: z.string().max(MAX_TEXT_LENGTH),
  maxLength: z.int().min(1).max(64).optional().describe('The longest word to match, and the n of ngram'),
})

export function analyzeRoutes(api: Api, context: Context): void {
  api.post(
    '/analyze',
    {
      config: { audit: false },
      schema: {
        summary: 'Cut a text with every segmenter, and find its parts of speech, entities and keywords',
        tags: ['words'],
        body,
        response: { 200: textAnalysis },
      },
    },
    async ({ body: { text, maxLength } }) => {
      const lexicon = (await context.use(liveLexicon)).current
      const segmentations = METHODS.map((method) => ({
        method,
        words: segment(text, { method, maxLength, lexicon }).map(({ word }) => word),
      }))
      return { segmentations, ...analyze(text, { lexicon }) }
    },
  )
}
