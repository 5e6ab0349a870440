import type { ISql } from 'postgres'
import { type Watched, watch } from '../db/watch.ts'
import type { Context } from '../runtime/context.ts'
import { TaggedLexicon } from '../text/tagged-lexicon.ts'
import { readEntries } from './store.ts'
import { STOP_LIST, SYNONYMS, USER_WORDS, type WordList } from './word-lists.ts'

/** The operator's words, in memory: `(await context.use(liveLexicon)).current`. */
export async function liveLexicon(context: Context): Promise<Watched<TaggedLexicon>> {
  const { sql } = context
  let held = { version: '', lexicon: new TaggedLexicon() }
  const live = await watch(sql, 'lexicon', async () => {
    // Revisions only grow, so every edit changes the count or the sum. A poll then reads one row, not all.
    const [{ version }] =
      await sql`SELECT concat(count(*), ':', sum(revision)) AS version FROM lexicon_entries`
    if (version === held.version) return held.lexicon
    const lexicon = await loadLexicon(sql)
    held = { version, lexicon }
    return lexicon
  })
  context.onClose(() => live.close())
  return live
}

export async function loadLexicon(sql: ISql): Promise<TaggedLexicon> {
  async function all<Entry>(list: WordList<Entry>): Promise<Entry[]> {
    const entries: Entry[] = []
    for await (const batch of readEntries(sql, list)) entries.push(...batch)
    return entries
  }
  const words = (await all(USER_WORDS)).filter(({ frequency }) => frequency !== 0)
  return new TaggedLexicon(
    {
      words: words.map(({ word }) => word),
      stopWords: (await all(STOP_LIST)).map(({ word }) => word),
      synonyms: (await all(SYNONYMS)).flatMap((group) =>
        group.words.map(
          (word) => [word, group.replacements.length > 0 ? group.replacements : group.words] as const,
        ),
      ),
    },
    words.flatMap(({ word, tag }) => (tag ? [[word, tag] as const] : [])),
  )
}
