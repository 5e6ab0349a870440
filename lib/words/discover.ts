import type { Sql } from 'postgres'
import { samplePages } from '../analyses/page-texts.ts'
import { readStandardDictionary } from '../text/dictionary.ts'
import { WordFinder } from '../text/new-words.ts'
import { USER_WORDS } from './word-lists.ts'

/** The sample: this many characters at most, from the start of this many pages. */
export const SAMPLE_LENGTH = 10_000_000
const SAMPLE_PAGES = 100_000
export const PAGE_LENGTH = 10_000
/** More than anybody reviews between two runs. */
export const MAX_CANDIDATES = 1000
/** High enough that the cut keeps an operator's word whole. */
const USER_WORD_FREQUENCY = 1000

/** Replaces the waiting candidates with those of a sample of the pages. Each keeps its id while it stays. */
export async function discoverWords(sql: Sql): Promise<void> {
  const known = await sql<{ key: string }[]>`
    SELECT key FROM lexicon_entries WHERE list = ${USER_WORDS.name} AND key ~ '^[一-鿿]{2,8}$'`
  const dictionary = readStandardDictionary(known.reduce((length, { key }) => length + key.length, 0))
  for (const { key } of known) dictionary.add(key, Math.max(USER_WORD_FREQUENCY, dictionary.frequency(key)))

  const finder = new WordFinder(dictionary)
  let length = 0
  for await (const pages of samplePages(sql, SAMPLE_PAGES, PAGE_LENGTH)) {
    for (const { title, text } of pages) {
      finder.read(`${title}\n${text}`)
      length += title.length + text.length
    }
    if (length >= SAMPLE_LENGTH) break
  }
  const rejected = new Set((await sql`SELECT word FROM new_words WHERE rejected`).map(({ word }) => word))
  const found = finder
    .candidates()
    .filter(({ word }) => !rejected.has(word))
    .slice(0, MAX_CANDIDATES)
  await sql`
    WITH found AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(found)}::text::json)
        AS given (word text, count int, cohesion float8, entropy float8, score float8, example text)
      WHERE NOT EXISTS (SELECT FROM lexicon_entries WHERE list = ${USER_WORDS.name} AND md5(key) = md5(word))
    ), dropped AS (DELETE FROM new_words WHERE NOT rejected AND word NOT IN (SELECT word FROM found))
    INSERT INTO new_words (word, count, cohesion, entropy, score, example) SELECT * FROM found
    ON CONFLICT (word) DO UPDATE SET (count, cohesion, entropy, score, example) =
      (excluded.count, excluded.cohesion, excluded.entropy, excluded.score, excluded.example)`
}
