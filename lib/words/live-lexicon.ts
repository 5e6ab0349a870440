import type { ISql } from 'postgres'
import { type Watched, watch } from '../db/watch.ts'
import type { Context } from '../runtime/context.ts'
import { TaggedLexicon } from '../text/tagged-lexicon.ts'
import type { SynonymGroup } from './entries.ts'
import { readEntries } from './store.ts'
import { STOP_LIST, SYNONYMS, USER_WORDS } from './word-lists.ts'

/** The operator's words, in memory: `(await context.use(liveLexicon)).current`. */
export async function liveLexicon(context: Context): Promise<Watched<TaggedLexicon>> {
  const { sql } = context
  let held: { version: string; lexicon: Promise<TaggedLexicon> } | undefined
  const live = await watch(sql, 'lexicon', async () => {
    // Revisions only grow, so every edit changes the count or the sum. A poll then reads one row, not all,
    // and an edit shares one load with its own notification.
    const [{ version }] =
      await sql`SELECT concat(count(*), ':', sum(revision)) AS version FROM lexicon_entries`
    if (!held || held.version !== version) held = { version, lexicon: loadLexicon(sql) }
    return held.lexicon.catch((error) => {
      held = undefined
      throw error
    })
  })
  context.onClose(() => live.close())
  return live
}

export async function loadLexicon(sql: ISql): Promise<TaggedLexicon> {
  // Joined into lines, a large dictionary arrives several times as fast as in rows.
  const [{ words, tags, stopWords }] = await sql<Record<string, string | null>[]>`
    SELECT string_agg(key, E'\\n') AS words, string_agg(coalesce(entry->>'tag', ''), E'\\n') AS tags,
      (SELECT string_agg(key, E'\\n') FROM lexicon_entries WHERE list = ${STOP_LIST.name}) AS "stopWords"
    FROM lexicon_entries WHERE list = ${USER_WORDS.name} AND entry->>'frequency' IS DISTINCT FROM '0'`
  const groups: SynonymGroup[] = []
  for await (const batch of readEntries(sql, SYNONYMS)) groups.push(...batch)
  const synonyms = groups.flatMap(({ words, replacements }) =>
    words.map((word) => [word, replacements.length > 0 ? replacements : words] as const),
  )
  return new TaggedLexicon(
    { words: words?.split('\n'), stopWords: stopWords?.split('\n'), synonyms },
    tags?.split('\n'),
  )
}
