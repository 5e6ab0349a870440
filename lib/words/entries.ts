import { z } from 'zod'
import { fold } from '../text/fold.ts'

const term = z
  .string()
  .trim()
  .overwrite((text) => text.replace(/\p{Zs}+/gu, ' '))
  .max(64, 'must be at most 64 characters')
  .refine((text) => /[\p{L}\p{N}]/u.test(text), 'must hold a letter, a digit or a Chinese character')
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'must be one line of text')

/** jieba's format and stop lists have no escapes, so a word that held one of these could not be exported. */
const plainTerm = term.refine(
  (text) => !/^#|[,;|，；、"\\]/.test(text),
  'must be one word, without commas, semicolons, bars or quotes',
)

export const userWord = z.object({
  word: plainTerm,
  frequency: z
    .int()
    .min(0)
    .max(1e12)
    .nullable()
    .default(null)
    .describe('Kept for export. 0 switches the word off'),
  tag: z
    .string()
    .regex(/^[a-z]{1,16}$/, 'must be a part of speech such as n, v or nr')
    .nullable()
    .default(null),
})
export type UserWord = z.output<typeof userWord>

export const stopWord = z.object({
  word: plainTerm.refine((text) => !/\s/.test(text), 'must be one word, without spaces'),
})
export type StopWord = z.output<typeof stopWord>

/** A file reads these as several words. */
const synonym = term.refine(
  (text) => !/^\p{sc=Han}+( \p{sc=Han}+)+$/u.test(text),
  'must be one word: put commas between Chinese words',
)
const terms = z.array(synonym).max(100, 'must be at most 100 words')

export const synonymGroup = z
  .object({
    words: terms.min(1, 'must name a word'),
    replacements: terms.default([]).describe('If given, the words also find these, and not each other'),
  })
  .refine(({ words, replacements }) => new Set([...words, ...replacements].map(fold)).size > 1, {
    path: ['words'],
    error: 'must be two different words or more',
  })
export type SynonymGroup = z.output<typeof synonymGroup>
