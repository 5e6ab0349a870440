import type { ISql } from 'postgres'
import { z } from 'zod'
import { enqueueAnalysis, requestAnalysis } from '../analyses/schedule.ts'
import { Problem } from '../api/problem.ts'
import type { Category } from '../api/word-schemas.ts'
import { MAX_URL_LENGTH } from '../crawl/url.ts'
import { liveCuration } from '../portal/curation.ts'
import type { Context } from '../runtime/context.ts'
import { fold } from '../text/fold.ts'
import { spellingsOf } from './examples.ts'

/** The classifier takes 2 MB for each. */
const MAX_CATEGORIES = 100

export const categoryInput = z.object({
  name: z
    .string()
    .trim()
    .min(1, 'must not be empty')
    .max(64)
    .refine((name) => !/[\p{Cc}\p{Cs}"“”＂]/u.test(name), 'must be one line without quotation marks')
    .describe('What `category:` matches'),
  examples: z
    .array(z.string().trim().max(MAX_URL_LENGTH))
    .min(1, 'must name a page')
    .max(1000)
    .describe('Addresses of pages, or how the addresses of many begin'),
})

/** Adds a category, or replaces the one with this id. */
export function saveCategory(
  context: Context,
  given: z.output<typeof categoryInput>,
  id?: number,
): Promise<Category> {
  const name = given.name.replace(/\s+/g, ' ')
  const examples = [...new Set(given.examples.filter((example) => example !== ''))]
  if (examples.length === 0) throw new Problem(400, 'examples: must name a page')
  for (const example of examples) spellingsOf(example)
  return editCategories(context, async (sql) => {
    const others = await sql`SELECT name FROM categories WHERE id <> ${id ?? 0}`
    const twin = others.find((other) => fold(other.name) === fold(name))
    if (twin) throw new Problem(409, `There is a category "${twin.name}" already.`)
    if (id === undefined && others.length >= MAX_CATEGORIES)
      throw new Problem(409, `There may be ${MAX_CATEGORIES} categories at most.`)
    const write =
      id === undefined
        ? sql`INSERT INTO categories (name, examples) VALUES (${name}, ${examples}::text[])`
        : sql`UPDATE categories SET name = ${name}, examples = ${examples}::text[] WHERE id = ${id}`
    const [saved] = await sql<
      Category[]
    >`${write} RETURNING id, name, examples, example_pages AS "examplePages", pages`
    if (!saved) throw missing(id)
    return saved
  })
}

export function removeCategory(context: Context, id: number): Promise<void> {
  return editCategories(context, async (sql) => {
    if ((await sql`DELETE FROM categories WHERE id = ${id}`).count === 0) throw missing(id)
  })
}

const missing = (id?: number): Problem => new Problem(404, `No category has the id ${id}.`)

/** Edits take turns, and each has the pages labelled anew and the result page's menu reloaded. */
async function editCategories<T>(context: Context, edit: (sql: ISql) => Promise<T>): Promise<T> {
  const result = await context.sql.begin(async (sql) => {
    await requestAnalysis(sql, 'categories')
    return edit(sql)
  })
  await (await context.use(liveCuration)).changed()
  await enqueueAnalysis(context, 'categories')
  return result as T
}
