import { setImmediate } from 'node:timers/promises'
import type { ISql } from 'postgres'
import { Problem } from '../api/problem.ts'
import { readWordFile } from './word-file.ts'
import type { WordList } from './word-lists.ts'

/** Every web process holds all entries in memory. jieba's largest dictionary has 584,000. */
const MAX_ENTRIES = 1_000_000
/** Lines read between two turns of the event loop, which also answers searches: a few milliseconds' worth. */
const BATCH = 1000
const MAX_REPORTED = 100

export interface ImportReport {
  added: number
  existing: number
  rejectedCount: number
  rejected: { line: number; error: string }[]
}

/** Adds entries, or updates those with their keys. Call it in a transaction, followed by `checkSize`. */
export async function saveEntries<Entry>(
  sql: ISql,
  list: WordList<Entry>,
  entries: readonly Entry[],
): Promise<{ id: number; added: boolean }[]> {
  const byKey = new Map(entries.map((entry) => [list.key(entry), entry]))
  // Writers take turns, so that two imports cannot deadlock or together pass the limit.
  await sql`SELECT pg_advisory_xact_lock(hashtext('lexicon'))`
  return sql`
    INSERT INTO lexicon_entries (list, key, entry)
    SELECT ${list.name}, given->>0, given->1 FROM jsonb_array_elements(${JSON.stringify([...byKey])}::text::jsonb) AS given
    ON CONFLICT (list, md5(key)) DO UPDATE SET entry = excluded.entry, revision = excluded.revision
    RETURNING id, xmax = 0 AS added`
}

export async function checkSize(sql: ISql): Promise<void> {
  const [{ count }] = await sql`SELECT count(*) FROM lexicon_entries`
  if (count > MAX_ENTRIES)
    throw new Problem(409, `The word lists together hold at most ${MAX_ENTRIES} entries.`)
}

/** Call it in a transaction. Faulty lines are reported, and the others are imported. */
export async function importFile<Entry>(
  sql: ISql,
  list: WordList<Entry>,
  bytes: Uint8Array,
): Promise<ImportReport> {
  const report: ImportReport = { added: 0, existing: 0, rejectedCount: 0, rejected: [] }
  let batch: Entry[] = []
  const save = async (): Promise<void> => {
    const added = (await saveEntries(sql, list, batch)).filter((saved) => saved.added).length
    report.added += added
    report.existing += batch.length - added
    batch = []
  }
  let read = 0
  for (const item of readWordFile(list, bytes)) {
    if ('entry' in item) batch.push(item.entry)
    else if (report.rejectedCount++ < MAX_REPORTED)
      report.rejected.push({ ...item, error: item.error.toWellFormed() })
    if (++read % BATCH === 0) await (batch.length > 0 ? save() : setImmediate())
    if (report.added > MAX_ENTRIES) break
  }
  await save()
  await checkSize(sql)
  return report
}

/** A list's entries in batches, oldest first. */
export async function* readEntries<Entry>(sql: ISql, list: WordList<Entry>): AsyncGenerator<Entry[]> {
  const query = sql<
    { entry: Entry }[]
  >`SELECT entry FROM lexicon_entries WHERE list = ${list.name} ORDER BY id`
  for await (const rows of query.cursor(5 * BATCH)) yield rows.map(({ entry }) => entry)
}
