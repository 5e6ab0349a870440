import type { ISql } from 'postgres'

const BATCH = 200
const TITLE_LENGTH = 200

export interface PageText {
  id: number
  title: string
  text: string
}

/** Reads these pages in batches, each text cut to `length`. No snapshot is held between two batches. */
export async function* readPages(
  sql: ISql,
  ids: readonly number[],
  length: number,
): AsyncGenerator<PageText[]> {
  for (let start = 0; start < ids.length; start += BATCH) {
    yield await sql<PageText[]>`
      SELECT id, substr(title, 1, ${TITLE_LENGTH}) AS title, substr(text, 1, ${length}) AS text
      FROM pages WHERE id = ANY(${ids.slice(start, start + BATCH)}::int[]) ORDER BY id`
  }
}

/** Up to `count` pages from all over the index. The choice goes by address, so it changes little between runs. */
export async function* samplePages(sql: ISql, count: number, length: number): AsyncGenerator<PageText[]> {
  const rows = await sql<{ id: number }[]>`SELECT id FROM pages ORDER BY hashtext(url), id LIMIT ${count}`
  yield* readPages(
    sql,
    rows.map(({ id }) => id),
    length,
  )
}
