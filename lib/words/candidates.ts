import { Problem } from '../api/problem.ts'
import type { Context } from '../runtime/context.ts'
import { editLexicon } from './edit.ts'
import { checkSize, saveEntries } from './store.ts'
import { USER_WORDS } from './word-lists.ts'

const missing = (id: number): Problem => new Problem(404, `No candidate has the id ${id}.`)

export function acceptWord(context: Context, id: number): Promise<void> {
  return editLexicon(context, async (sql) => {
    const [candidate] = await sql<{ word: string }[]>`DELETE FROM new_words WHERE id = ${id} RETURNING word`
    if (!candidate) throw missing(id)
    const entry = { word: candidate.word, frequency: null, tag: null }
    // The operator may have typed it in since, with a part of speech.
    const known = await sql`
      SELECT FROM lexicon_entries WHERE list = ${USER_WORDS.name} AND md5(key) = md5(${USER_WORDS.key(entry)})`
    if (known.count === 0) await saveEntries(sql, USER_WORDS, [entry])
    await checkSize(sql)
  })
}

export async function rejectWord({ sql }: Context, id: number): Promise<void> {
  const { count } = await sql`UPDATE new_words SET rejected = true WHERE id = ${id}`
  if (count === 0) throw missing(id)
}
