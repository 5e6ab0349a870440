import { existsSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkIndex } from '../../lib/pipeline/check.ts'
import { listFaults } from '../../lib/pipeline/faults.ts'
import { drain, type Indexer, step } from '../../lib/pipeline/indexer.ts'
import { committedIndex } from '../../lib/pipeline/live-searcher.ts'
import { MERGE_FACTOR } from '../../lib/pipeline/merge-policy.ts'
import { savePages } from '../../lib/pipeline/pages.ts'
import { reindexProgress, requestReindex } from '../../lib/pipeline/reindex.ts'
import { listSegments } from '../../lib/pipeline/segments.ts'
import { SegmentStore } from '../../lib/pipeline/store.ts'
import { tempFolder } from '../harness/folder.ts'
import { until } from '../harness/wait.ts'
import { flipByte, openRig, type Rig, searchable, urlOf } from './rig.ts'

/** An indexer with `meanwhile` happening just before or after it writes its file. */
function interrupted({ indexer }: Rig, when: 'before' | 'after', meanwhile: () => Promise<unknown>): Indexer {
  const around =
    (task) =>
    async (...args) => {
      if (when === 'before') await meanwhile()
      const result = await task(...args)
      if (when === 'after') await meanwhile()
      return result
    }
  const { write, merge, check } = indexer.tasks
  return { ...indexer, tasks: { write: around(write), merge: around(merge), check } }
}

async function withSegments(count: number): Promise<Rig> {
  const rig = await openRig()
  for (let i = 0; i < count; i++) {
    await rig.save(4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3)
    await rig.commit()
  }
  return rig
}

test('searches match a plain map, whatever happens during commits, merges and rebuilds', async () => {
  const keys = fc.array(fc.nat(30), { minLength: 1, maxLength: 6 })
  const edit = fc.record({ save: keys, remove: keys, commit: fc.boolean() })
  const round = fc.record({
    first: edit,
    meanwhile: edit,
    when: fc.constantFrom('before' as const, 'after' as const),
    reindex: fc.nat(9).map((n) => n === 0),
  })
  const rig = await openRig()
  for (const [i, { first, meanwhile, when, reindex }] of fc
    .sample(round, { seed: 7, numRuns: 80 })
    .entries()) {
    const apply = async ({ save, remove, commit }: typeof first) => {
      await rig.remove(...remove.slice(3))
      await rig.save(...save, 100 + i)
      if (commit) await rig.commit()
    }
    await apply(first)
    if (reindex) await requestReindex(rig.sql)
    const busy = interrupted(rig, when, () => apply(meanwhile))
    await step(busy, 'commit')
    await step(busy, 'upkeep')
    expect((await checkIndex(rig.indexer)).problems).toEqual([])
    if (i % 10 === 9) await rig.settle()
  }
})

test('a full tier is merged, and pages changed during the merge stay changed', async () => {
  const rig = await withSegments(MERGE_FACTOR)
  const merging = interrupted(rig, 'after', async () => {
    await rig.remove(0)
    await rig.save(5)
    await rig.commit()
  })
  await step(merging, 'upkeep')
  expect(await listSegments(rig.sql)).toMatchObject([
    { madeBy: 'merge', documents: 4 * MERGE_FACTOR, deleted: 2 },
    { madeBy: 'commit', documents: 1 },
  ])
  await rig.settle()
})

test('a segment whose pages are all removed goes, with its file', async () => {
  const rig = await withSegments(1)
  await rig.remove(0, 1, 2, 3)
  await rig.settle()
  expect(await listSegments(rig.sql)).toEqual([])
})

test('a removal and an edit are committed while a large batch is being written', async () => {
  const rig = await withSegments(1)
  const bulk = Array.from({ length: 50 }, (_, i) => 100 + i)
  await rig.save(...bulk)
  const write: Indexer['tasks']['write'] = async (path, pages) => {
    const written = await rig.indexer.tasks.write(path, pages)
    if (pages.length < bulk.length) return written
    await rig.remove(0, 100)
    await rig.save(1, 101)
    const edited = `${urlOf(1)} ${rig.model.get(urlOf(1))}`
    await until(() => rig.live.sync().then(() => searchable(rig.live.searcher).includes(edited)))
    expect(rig.live.searcher.size).toBe(3)
    return written
  }
  await step({ ...rig.indexer, tasks: { ...rig.indexer.tasks, write } }, 'commit')
  // The edits to pages of the large batch had to wait for it, and are not undone by it.
  await rig.settle()
})

test('a searcher that cannot see the folder of the worker says so, and asks for no endless rebuilds', async () => {
  const rig = await withSegments(1)
  const elsewhere = { ...rig.indexer, store: new SegmentStore(rig.sql, tempFolder()) }
  await rig.save(9)
  await drain(elsewhere, 'commit')
  await rig.live.sync()
  await drain(elsewhere, 'upkeep')
  await expect(rig.live.sync()).rejects.toThrow('LANSHAN_SEGMENTS_URL')
  expect(await listSegments(rig.sql)).toMatchObject([{ condition: 'sound' }, { condition: 'sound' }])
  await requestReindex(rig.sql)
  await rig.settle()
})

test.each(['commit', 'upkeep'] as const)('a worker that lost its %s lease cannot commit', async (lane) => {
  const rig = await withSegments(MERGE_FACTOR)
  await rig.save(1)
  const frozen = interrupted(rig, 'after', async () => {
    expect(await step(rig.indexer, lane)).toBe(false)
    await rig.sql`UPDATE index_leases SET expires_at = now() - interval '1 second'`
    await rig.save(1)
    await drain(rig.indexer, lane)
  })
  expect(await step(frozen, lane)).toBe(false)
  await rig.settle()
})

test('the lease of a process that died is taken at once', async () => {
  const rig = await openRig()
  await rig.sql`INSERT INTO index_leases VALUES ('commit', 'dead', -1, now() + interval '1 hour')`
  await rig.save(1)
  await rig.settle()
})

test('tidying removes drafts and unlisted segments, but neither a file being written nor a stranger', async () => {
  const rig = await withSegments(1)
  const [draft, stranger] = ['mabcdefg0123456789ab.seg.0.tmp', 'notes.seg'].map((f) =>
    join(rig.indexer.store.folder, f),
  )
  for (const path of [draft, stranger]) writeFileSync(path, 'x')
  await rig.save(9)
  await step(
    interrupted(rig, 'after', () => rig.indexer.store.tidy()),
    'commit',
  )
  expect([existsSync(draft), existsSync(stranger)]).toEqual([false, true])
  rmSync(stranger)
  await rig.settle()
})

test.each([
  ['missing', (path: string) => rmSync(path)],
  ['cut short', (path: string) => truncateSync(path, 100)],
  ['altered', (path: string) => flipByte(path, 40)],
])('a segment that is %s is rebuilt while the others serve', async (_, damage) => {
  const rig = await withSegments(2)
  damage((await rig.paths())[0])
  const live = await committedIndex(rig.context)
  expect(await live.surviving(() => searchable(live.searcher))).toEqual(rig.expected().slice(4))
  expect(await live.isCurrent()).toBe(false)
  expect(await listFaults(rig.sql)).toMatchObject([{ code: 'damaged-segment' }])
  await rig.settle()
  expect(await live.isCurrent()).toBe(true)
  expect(searchable(live.searcher)).toEqual(rig.expected())
})

test('damage that a merge meets is repaired, not copied', async () => {
  const rig = await withSegments(MERGE_FACTOR)
  flipByte((await rig.paths())[3], 40)
  await rig.settle()
})

test('the check names a damaged segment and has it repaired', async () => {
  const rig = await withSegments(2)
  const [path] = await rig.paths()
  flipByte(path)
  expect((await checkIndex(rig.indexer)).problems).toEqual([expect.stringContaining(path)])
  await rig.settle()
})

test.each([
  ['a page that was never queued', 'DELETE FROM page_changes'],
  ['a lost segment row', 'DELETE FROM segments'],
  [
    'a deletion of a live page',
    'UPDATE segments SET deleted = ARRAY(SELECT min(page_id) FROM indexed_pages)',
  ],
  [
    'a lost index entry',
    'DELETE FROM indexed_pages WHERE page_id = (SELECT min(page_id) FROM indexed_pages)',
  ],
])('the check finds %s, and the index recovers', async (_, statement) => {
  const rig = await withSegments(1)
  await rig.save(50)
  await rig.sql.unsafe(statement)
  expect((await checkIndex(rig.indexer)).problems).not.toEqual([])
  await rig.settle()
})

test('every page stays searchable at each step of a reindex', async () => {
  const rig = await withSegments(3)
  const before = await rig.paths()
  await requestReindex(rig.sql)
  for (const done of [0, 4, 8]) {
    expect(await reindexProgress(rig.sql)).toEqual({ state: 'running', done, total: 12 })
    await step(rig.indexer, 'upkeep')
    await rig.live.sync()
    expect(searchable(rig.live.searcher)).toEqual(rig.expected())
  }
  expect(await reindexProgress(rig.sql)).toEqual({ state: 'done', done: 12, total: 12 })
  expect((await rig.paths()).filter((path) => before.includes(path))).toEqual([])
})

test("a site's name and footer leave even the pages that were indexed before they could be learnt", async () => {
  const rig = await openRig()
  for (const title of ['招生简章', '图书馆', '校历', '院系设置', '联系方式']) {
    const page = {
      url: urlOf(encodeURI(`a/${title}`)),
      title: `${title} - 某某大学`,
      text: '正文',
      aside: `版权所有\n${title}侧栏`,
    }
    await savePages(rig.sql, [{ ...page, origin: 'crawl' }])
    await rig.commit()
  }
  await rig.live.sync()
  const found = (query: string) => rig.live.searcher.top(query, { limit: 10, operator: 'and' }).hits.length
  expect([found('某某大学'), found('版权所有'), found('侧栏')]).toEqual([0, 0, 5])
})
