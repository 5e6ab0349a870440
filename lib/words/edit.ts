import type { ISql } from 'postgres'
import type { Context } from '../runtime/context.ts'
import { liveLexicon } from './live-lexicon.ts'

/** Runs `edit` in a transaction. On return this process searches with the result, and the others have been told. */
export async function editLexicon<T>(context: Context, edit: (sql: ISql) => Promise<T>): Promise<T> {
  const result = (await context.sql.begin(edit)) as T
  await (await context.use(liveLexicon)).changed()
  return result
}
