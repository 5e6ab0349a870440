import type { ISql } from 'postgres'
import { z } from 'zod'
import type { Context } from '../../runtime/context.ts'
import { fold } from '../../text/fold.ts'
import { editLexicon } from '../../words/edit.ts'
import { stopWord, synonymGroup, userWord } from '../../words/entries.ts'
import { checkSize, importFile, readEntries, saveEntries } from '../../words/store.ts'
import { STOP_LIST, SYNONYMS, USER_WORDS, type WordList } from '../../words/word-lists.ts'
import type { Api } from '../api.ts'
import { pageOf, pageQuery, idParams as params } from '../paging.ts'
import { Problem } from '../problem.ts'

const id = z.int()
export const storedUserWord = z.object({ id, ...userWord.shape })
export const storedStopWord = z.object({ id, ...stopWord.shape })
export const storedSynonymGroup = z.object({ id, ...synonymGroup.shape })
export const wordImportReport = z.object({
  added: z.int(),
  existing: z.int().describe('Entries that were there already, now as the file has them'),
  rejectedCount: z.int(),
  rejected: z.array(z.object({ line: z.int(), error: z.string() })).describe('The first 100 faults'),
})

/** Twice jieba's largest dictionary. */
const MAX_FILE_BYTES = 16 * 2 ** 20
const FILE_TYPES = ['text/plain', 'text/csv', 'application/octet-stream']

const tags = ['words']
const listQuery = pageQuery.extend({
  q: z.string().max(100).default('').describe('Text that the entry holds'),
})

export function wordRoutes(api: Api, context: Context): void {
  const lists = [
    [USER_WORDS, storedUserWord],
    [STOP_LIST, storedStopWord],
    [SYNONYMS, storedSynonymGroup],
  ] as [WordList<object>, z.ZodType<object>][]
  for (const [list, stored] of lists) entryRoutes(api, context, list, stored)
  api.register(async (files: Api) => {
    files.removeAllContentTypeParsers()
    files.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body))
    for (const [list] of lists) fileRoutes(files, context, list)
  })
}

function entryRoutes(api: Api, context: Context, list: WordList<object>, stored: z.ZodType<object>): void {
  const { lexiconEntry } = context.prisma
  const { name, noun, schema: body } = list

  async function save(sql: ISql, entry: object): Promise<{ id: number; added: boolean }> {
    const [saved] = await saveEntries(sql, list, [entry])
    await checkSize(sql)
    return saved
  }

  async function remove(sql: ISql, id: number): Promise<void> {
    const { count } = await sql`DELETE FROM lexicon_entries WHERE list = ${name} AND id = ${id}`
    if (count === 0) throw new Problem(404, `No ${noun} has the id ${id}.`)
  }

  api.get(
    `/${name}`,
    {
      schema: {
        summary: `List the ${noun}s, newest first`,
        tags,
        querystring: listQuery,
        response: { 200: pageOf(stored) },
      },
    },
    async ({ query: { q, offset, limit } }) => {
      const where = {
        list: name,
        key: {
          contains: fold(q.trim())
            .replace(/[\\%_]/g, '\\$&')
            .toWellFormed(),
        },
      }
      const rows = await lexiconEntry.findMany({ where, orderBy: { id: 'desc' }, skip: offset, take: limit })
      const items = rows.map(({ id, entry }) => ({ id, ...(entry as object) }))
      return { items, total: await lexiconEntry.count({ where }) }
    },
  )

  api.post(
    `/${name}`,
    {
      schema: {
        summary: `Add a ${noun}, or update the one that is there`,
        tags,
        body,
        response: { 200: stored, 201: stored },
      },
    },
    async ({ body }, reply) => {
      const { id, added } = await editLexicon(context, (sql) => save(sql, body as object))
      return reply.code(added ? 201 : 200).send({ id, ...(body as object) })
    },
  )

  api.put(
    `/${name}/:id`,
    { schema: { summary: `Replace a ${noun}`, tags, params, body, response: { 200: stored } } },
    ({ params: { id }, body }) =>
      editLexicon(context, async (sql) => {
        await remove(sql, id)
        const saved = await save(sql, body as object)
        if (!saved.added) throw new Problem(409, `That ${noun} is there already, with the id ${saved.id}.`)
        await sql`UPDATE lexicon_entries SET id = ${id} WHERE id = ${saved.id}`
        return { id, ...(body as object) }
      }),
  )

  api.delete(
    `/${name}/:id`,
    { schema: { summary: `Remove a ${noun}`, tags, params, response: { 204: z.undefined() } } },
    async ({ params: { id } }, reply) => {
      await editLexicon(context, (sql) => remove(sql, id))
      return reply.code(204).send()
    },
  )
}

function fileRoutes(api: Api, context: Context, list: WordList<object>): void {
  const format = list.name === 'words' ? "jieba's format" : "Solr's format"

  api.post(
    `/${list.name}/import`,
    {
      bodyLimit: MAX_FILE_BYTES,
      schema: {
        summary: `Add ${list.noun}s from a file`,
        description: `The body is a UTF-8 file of at most 16 MB, in ${format} or as a spreadsheet saves it.`,
        tags,
        consumes: FILE_TYPES,
        response: { 200: wordImportReport },
      },
    },
    ({ body = Buffer.alloc(0) }) => editLexicon(context, (sql) => importFile(sql, list, body as Buffer)),
  )

  api.get(
    `/${list.name}/export`,
    {
      schema: {
        summary: `Download the ${list.noun}s in ${format}`,
        tags,
        produces: ['text/plain'],
        response: { 200: z.string() },
      },
    },
    async (_request, reply) => {
      let file = ''
      for await (const entries of readEntries(context.sql, list))
        file += entries.map((entry) => `${list.format(entry)}\n`).join('')
      reply.header('content-disposition', `attachment; filename="${list.name}.txt"`)
      return reply.type('text/plain; charset=utf-8').send(file)
    },
  )
}
