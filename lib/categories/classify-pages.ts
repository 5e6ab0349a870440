import { hash } from 'node:crypto'
import type { Sql } from 'postgres'
import { type PageText, readPages, samplePages } from '../analyses/page-texts.ts'
import type { Memo } from '../analyses/run.ts'
import { setSignals } from '../pipeline/pages.ts'
import { Classifier, type Example } from '../text/classifier.ts'
import { examplePages } from './examples.ts'

/** The characters of a page that are read. */
export const TEXT_LENGTH = 3000
export const BACKGROUND_PAGES = 1000
/** Examples that are learnt from, shared among the categories. */
const TRAINING_PAGES = 4000

/**
 * Gives example pages their category and has a classifier label the rest. Only pages indexed since the last run
 * are read, unless the categories have changed, or the number of examples or of all pages has about doubled.
 */
export async function classifyPages(sql: Sql, last: Memo): Promise<Memo> {
  const [{ generation, size }] =
    await sql`SELECT generation, (SELECT count(*) FROM pages) AS size FROM index_state`
  const categories = await sql<{ id: number; name: string; examples: string[] }[]>`
    SELECT id, name, examples FROM categories ORDER BY id`
  const examples = await examplePages(sql, categories)
  const members = categories.map((): number[] => [])
  for (const [id, category] of examples) members[category].push(id)
  const magnitudes = [size, ...members.map(({ length }) => length)].map((count) => Math.clz32(count))
  const memo = { generation, model: hash('sha1', JSON.stringify([categories, magnitudes])) }

  const since = last?.model === memo.model ? last.generation : undefined
  const rows = await (since !== undefined
    ? sql`SELECT page_id FROM indexed_pages WHERE generation > ${since} ORDER BY page_id`
    : sql`SELECT id FROM pages WHERE ${examples.size > 0} OR category IS NOT NULL ORDER BY id`
  ).values()
  const ids: number[] = rows.map(([id]) => id)
  const classifier =
    ids.some((id) => !examples.has(id)) && examples.size > 0 ? await train(sql, members) : undefined
  for await (const pages of readPages(sql, ids, classifier ? TEXT_LENGTH : 0)) {
    const labelOf = (page: PageText): string | null =>
      categories[examples.get(page.id) ?? classifier?.classify(page) ?? -1]?.name ?? null
    await setSignals(
      sql,
      pages.map((page) => ({ id: page.id, category: labelOf(page) })),
    )
  }

  await sql`
    UPDATE categories SET example_pages = given.examples, pages = coalesce(labelled.count, 0)
    FROM unnest(${categories.map(({ id }) => id)}::int[], ${categories.map(({ name }) => name)}::text[],
      ${members.map(({ length }) => length)}::int[]) AS given (id, name, examples)
    LEFT JOIN (SELECT category, count(*) FROM pages GROUP BY category) labelled ON category = given.name
    WHERE categories.id = given.id`
  return memo
}

async function train(sql: Sql, members: number[][]): Promise<Classifier> {
  const share = Math.floor(TRAINING_PAGES / members.length)
  const examples: Example[] = []
  for (const [category, ids] of members.entries()) {
    // By a hash of the id, so that one more example page displaces one at most.
    const chosen = ids.toSorted((a, b) => Math.imul(a, 0x9e3779b1) - Math.imul(b, 0x9e3779b1)).slice(0, share)
    for await (const pages of readPages(sql, chosen, TEXT_LENGTH))
      examples.push(...pages.map((page) => ({ ...page, category })))
  }
  const background: PageText[] = []
  for await (const pages of samplePages(sql, BACKGROUND_PAGES, TEXT_LENGTH)) background.push(...pages)
  return new Classifier(examples, background)
}
