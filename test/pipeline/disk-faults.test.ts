import { existsSync, renameSync, rmSync, truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { diskFiles, type Files } from '../../lib/index/files.ts'
import { checkIndex } from '../../lib/pipeline/check.ts'
import { listFaults } from '../../lib/pipeline/faults.ts'
import { step } from '../../lib/pipeline/indexer.ts'
import { committedIndex } from '../../lib/pipeline/live-searcher.ts'
import { requestReindex } from '../../lib/pipeline/reindex.ts'
import { segmentTasks } from '../../lib/pipeline/segment-tasks.ts'
import { openRig, type Rig, searchable } from './rig.ts'

/** A disk whose operation number `failAt` fails, and that can lose all that was not synced. */
function failingDisk(failAt: number, code: string) {
  const unsynced = new Set<{ path: string }>()
  const created: { path: string }[] = []
  let renames: [from: string, to: string][] = []
  let operations = 0
  const attempt = (): void => {
    if (operations++ === failAt) throw Object.assign(new Error(code), { code })
  }
  const files: Files = {
    create(path) {
      attempt()
      const [output, file] = [diskFiles.create(path), { path }]
      created.push(file)
      return {
        write(bytes) {
          unsynced.add(file)
          output.write(bytes.subarray(0, bytes.length >> 1))
          attempt()
          output.write(bytes.subarray(bytes.length >> 1))
        },
        sync() {
          attempt()
          unsynced.delete(file)
        },
        close: output.close,
      }
    },
    rename(from, to) {
      attempt()
      diskFiles.rename(from, to)
      renames.push([from, to])
      for (const file of created) if (file.path === from) file.path = to
    },
    remove: diskFiles.remove,
    syncFolder() {
      attempt()
      renames = []
    },
  }
  function cutPower(): void {
    for (const { path } of unsynced) if (existsSync(path)) truncateSync(path, 0)
    for (const [from, to] of renames) if (existsSync(to)) renameSync(to, from)
  }
  return { files, cutPower }
}

const WORK = {
  commit: { lane: 'commit', prepare: (rig: Rig) => rig.save(0, 20).then(() => rig.remove(1)) },
  merge: { lane: 'upkeep', prepare: (rig: Rig) => rig.remove(0, 1, 2, 3).then(rig.commit) },
  rebuild: { lane: 'upkeep', prepare: (rig: Rig) => requestReindex(rig.sql) },
} as const

test.each(Object.keys(WORK).flatMap((work) => ['ENOSPC', 'EIO'].map((code) => [work, code])))(
  'a %s that meets %s at any write, sync or rename, then a power cut, leaves the last commit',
  async (work, code) => {
    const { lane, prepare } = WORK[work]
    const rig = await openRig()
    const { folder } = rig.indexer.store
    await rig.save(0, 1, 2, 3, 4, 5, 6, 7)
    await rig.commit()
    const beforeEdits = rig.expected()
    await prepare(rig)

    let failures = 0
    for (let done = false; !done; ) {
      const disk = failingDisk(failures, code)
      const error = await step({ ...rig.indexer, tasks: segmentTasks(rig.sql, disk.files) }, lane).then(
        () => undefined,
        (error) => error,
      )
      done = !error
      disk.cutPower()
      const reopened = await committedIndex(rig.context)
      expect(searchable(reopened.searcher)).toEqual(done || lane === 'upkeep' ? rig.expected() : beforeEdits)
      expect((await checkIndex(rig.indexer)).problems).toEqual([])
      if (done) continue
      failures++
      const fault =
        code === 'ENOSPC'
          ? { code: 'disk-full', detail: expect.stringContaining(folder) }
          : { code: 'indexing-failed' }
      expect(await listFaults(rig.sql)).toMatchObject([fault])
    }
    // At least a create, a write, a sync, a rename and a sync of the folder.
    expect(failures).toBeGreaterThanOrEqual(5)
    expect(await listFaults(rig.sql)).toEqual([])
    await rig.settle()
  },
)

test('an index whose whole folder is gone is rebuilt', async () => {
  const rig = await openRig()
  await rig.save(1, 2)
  await rig.commit()
  rmSync(rig.indexer.store.folder, { recursive: true })
  await rig.live.sync()
  await rig.settle()
})
