import type { ISql } from 'postgres'
import { InvalidSeedError, parseTypedUrl } from '../crawl/typed-url.ts'
import { readableUrl } from '../crawl/url.ts'

/** The addresses that an operator may mean by an example. An imported page keeps its address as it was given. */
export function spellingsOf(example: string): string[] {
  const typed = example.replace(/\*$/, '')
  const spellings = /^[a-z][a-z\d+.-]*:\S*[^\s/]/i.test(typed) ? [typed] : []
  try {
    const rest = parseTypedUrl(typed).replace(/^https?/, '')
    for (const scheme of ['http', 'https']) spellings.push(scheme + rest, scheme + readableUrl(rest))
  } catch (error) {
    if (!(error instanceof InvalidSeedError) || spellings.length === 0) throw error
  }
  return [...new Set(spellings)].filter((spelling) => !spelling.includes('\0'))
}

/**
 * The pages that the examples name, each with its category's place in the list. Where two examples name a page,
 * the longer wins. The address of a stored page names that page and those below it: /post/1 is not /post/12.
 */
export async function examplePages(
  sql: ISql,
  categories: { examples: string[] }[],
): Promise<Map<number, number>> {
  const given = categories.flatMap(({ examples }, category) =>
    examples.flatMap((example) =>
      spellingsOf(example).map((start) => ({ start, category, open: /[/*]$/.test(example) })),
    ),
  )
  const rows = await sql`
    WITH example AS MATERIALIZED (
      SELECT start COLLATE "C", category, open OR NOT EXISTS (SELECT FROM pages WHERE url = start COLLATE "C") AS open
      FROM json_to_recordset(${JSON.stringify(given)}::text::json) AS given (start text, category int, open boolean))
    SELECT id, category FROM example, LATERAL (
      SELECT id, url FROM pages WHERE url >= start AND url < start || chr(1114111) OFFSET 0) page
    WHERE open OR right(start, 1) = '/' OR substr(url, length(start) + 1, 1) IN ('', '/', '?', '&')
    ORDER BY length(start), category DESC`.values()
  return new Map(rows as unknown as [number, number][])
}
