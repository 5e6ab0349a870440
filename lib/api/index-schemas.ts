import { z } from 'zod'
import { FAULT_CODES } from '../pipeline/faults.ts'
import { SEGMENT_CONDITIONS, SEGMENT_MAKERS } from '../pipeline/segments.ts'

const count = z.number().int()

export const statusSchema = z.object({
  documents: count.describe('Pages that a search can find'),
  idle: z.boolean().describe('No work is due or running, and searches see all that was accepted'),
  pending: count.describe('Changes to pages that wait for the indexer; an estimate when there are thousands'),
  segments: count,
  bytes: count.describe('The size of the index'),
  faults: z.array(z.object({ code: z.enum(FAULT_CODES), detail: z.string() })),
})

export const segmentSchema = z.object({
  name: z.string(),
  documents: count.describe('Deleted ones included'),
  deleted: count,
  bytes: count,
  madeBy: z.enum(SEGMENT_MAKERS),
  condition: z.enum(SEGMENT_CONDITIONS).describe('A damaged or outdated segment waits to be rebuilt'),
  upkeep: z.enum(['merge', 'rebuild']).nullable().describe('What is being done to it now, or next'),
  createdAt: z.iso.datetime(),
})

export const checkSchema = z.object({
  state: z.enum(['never', 'running', 'done']),
  done: count.describe('Segments checked, of `total`'),
  total: count,
  documents: count,
  problems: z.array(z.string()),
})

export const reindexSchema = z.object({
  state: z.enum(['running', 'done']),
  done: count.describe('Pages indexed again, of `total`'),
  total: count,
})
