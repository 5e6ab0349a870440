import type { Sql } from 'postgres'

const LEXICON = { table: 'lexicon_entries', column: 'entry' }

/** Where the rows of each resource under /api/v1 keep what people know them by. */
const NAMES: Record<string, { table: string; column: string } | undefined> = {
  admins: { table: 'admins', column: 'email' },
  'blocked-terms': { table: 'blocked_terms', column: 'term' },
  categories: { table: 'categories', column: 'name' },
  'new-words': { table: 'new_words', column: 'word' },
  promotions: { table: 'promotions', column: 'title' },
  seeds: { table: 'seeds', column: 'url' },
  'stop-words': LEXICON,
  synonyms: LEXICON,
  tokens: { table: 'api_tokens', column: 'name' },
  words: LEXICON,
}

/** Names a row for the audit log, where the id of one that has been removed would tell nothing. */
export async function subjectOf(sql: Sql, resource: string, id: string | number): Promise<object> {
  const place = NAMES[resource]
  if (!place) return {}
  const [row] = await sql`select ${sql(place.column)} from ${sql(place.table)} where id = ${id}`
  return row?.entry ?? row ?? {}
}
