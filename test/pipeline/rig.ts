import { closeSync, openSync, readdirSync, readSync, statSync, writeSync } from 'node:fs'
import { expect } from 'vitest'
import type { Searcher } from '../../lib/engine.ts'
import { checkIndex } from '../../lib/pipeline/check.ts'
import { drain, type Indexer, openIndexer } from '../../lib/pipeline/indexer.ts'
import { committedIndex } from '../../lib/pipeline/live-searcher.ts'
import { removePages, savePages } from '../../lib/pipeline/pages.ts'
import { segmentTasks } from '../../lib/pipeline/segment-tasks.ts'
import { listSegments } from '../../lib/pipeline/segments.ts'
import type { Context } from '../../lib/runtime/context.ts'
import { testContext } from '../harness/context.ts'

export const urlOf = (key: number | string): string => `https://example.org/${key}`

/** Every searchable page as `url text`, so that a page listed twice or in an old version shows. */
export function searchable(searcher: Searcher): string[] {
  const { hits } = searcher.top('lantern', { limit: 1000 })
  return hits
    .map(({ doc }) => searcher.document(doc))
    .map(({ url, text }) => `${url} ${text}`)
    .sort()
}

export function flipByte(path: string, at = statSync(path).size >> 1): void {
  const file = openSync(path, 'r+')
  const byte = Buffer.alloc(1)
  readSync(file, byte, 0, 1, at)
  writeSync(file, Buffer.of(byte[0] ^ 0xff), 0, 1, at)
  closeSync(file)
}

/** An indexer that works on the test's thread, a step at a time, beside a model of what it should hold. */
export async function openRig(given?: Context) {
  const context = given ?? (await testContext({ LANSHAN_LOG_LEVEL: 'silent' }))
  const { sql } = context
  const indexer: Indexer = { ...(await openIndexer(context)), tasks: segmentTasks(sql), pace: async () => {} }
  const live = await committedIndex(context)
  const model = new Map<string, string>()
  let version = 0

  const rig = {
    context,
    sql,
    indexer,
    live,
    model,
    expected: () => [...model].map(([url, text]) => `${url} ${text}`).sort(),
    async save(...keys: number[]) {
      const pages = keys.map((key) => ({ url: urlOf(key), title: 'lantern', text: `灯火 v${++version}` }))
      await savePages(
        sql,
        pages.map((page) => ({ ...page, origin: 'import' })),
      )
      for (const { url, text } of pages) model.set(url, text)
    },
    async remove(...keys: number[]) {
      await removePages(sql, keys.map(urlOf))
      for (const key of keys) model.delete(urlOf(key))
    },
    commit: () => drain(indexer, 'commit'),
    async paths() {
      return (await listSegments(sql)).map(({ name }) => indexer.store.path(name))
    },
    /** Does all due work, then expects searches, the check and the folder to agree with the model. */
    async settle() {
      await drain(indexer, 'commit')
      await drain(indexer, 'upkeep')
      await live.sync()
      expect(searchable(live.searcher)).toEqual(rig.expected())
      expect(await checkIndex(indexer)).toMatchObject({ problems: [], documents: model.size })
      await indexer.store.tidy()
      const names = (await listSegments(sql)).map(({ name }) => `${name}.seg`)
      expect(readdirSync(indexer.store.folder).sort()).toEqual(names.sort())
    },
  }
  return rig
}

export type Rig = Awaited<ReturnType<typeof openRig>>

/** Pages that `searchable` finds, as JSON Lines. */
export function jsonLines(keys: (number | string)[], text: string): string {
  return keys.map((key) => JSON.stringify({ url: urlOf(key), title: 'lantern', text })).join('\n')
}
