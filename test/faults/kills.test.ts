import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkIndex } from '../../lib/pipeline/check.ts'
import { committedIndex } from '../../lib/pipeline/live-searcher.ts'
import { tempFolder } from '../harness/folder.ts'
import { type Product, runCli, spawnProgram, startProduct } from '../harness/product.ts'
import { until } from '../harness/wait.ts'
import { jsonLines, openRig, searchable, urlOf } from '../pipeline/rig.ts'

const CHURN = fileURLToPath(new URL('churn.js', import.meta.url))

test('fifty kills during imports, removals and merges lose nothing acknowledged and bring nothing back', async () => {
  const rig = await openRig()
  const { sql, model, indexer, context } = rig
  const interrupted = new Set<string>()

  for (const [round, edits] of fc
    .sample(fc.integer({ min: 20, max: 150 }), { seed: 3, numRuns: 50 })
    .entries()) {
    const churn = spawnProgram(
      [process.execPath, CHURN, context.databaseUrl, indexer.store.folder, `${round}`],
      {},
    )
    // Most moments fall in a commit, so every other kill waits for a merge.
    await until(() => churn.child.exitCode !== null || churn.output().split('ok\n').length > edits)
    while (round % 2 && churn.child.exitCode === null) {
      if (
        (await sql`SELECT FROM index_leases JOIN pg_stat_activity ON pid = backend WHERE lane = 'upkeep'`)
          .count
      )
        break
    }
    const { stdout, stderr } = await churn.kill()
    expect(stderr).toBe('')
    await until(
      async () => (await sql`SELECT FROM pg_stat_activity WHERE application_name = 'churn'`).count === 0,
    )
    for (const { lane } of await sql`SELECT lane FROM index_leases`) interrupted.add(lane)

    const stored = new Map((await sql`SELECT url, text FROM pages`).map(({ url, text }) => [url, text]))
    const lines = stdout.trim().split('\n')
    for (let i = 0; i < lines.length; i += 2) {
      const { urls, text } = JSON.parse(lines[i])
      // The edit that the kill cut off may have been made or not, but only as a whole.
      if (lines[i + 1] !== 'ok' && urls.some((url) => (stored.get(url) ?? null) !== text)) break
      for (const url of urls) text === null ? model.delete(url) : model.set(url, text)
    }
    expect(stored).toEqual(model)
    expect((await checkIndex(indexer)).problems).toEqual([])
    await rig.commit()
    expect(searchable((await committedIndex(context)).searcher)).toEqual(rig.expected())
  }
  expect([...interrupted].sort()).toEqual(['commit', 'upkeep'])
  await rig.settle()
}, 400_000)

async function found(product: Product): Promise<string[]> {
  const { hits } = await (await fetch(`${product.url}/api/v1/search?q=lantern&fold=false`)).json()
  return hits.map(({ url }) => url).sort()
}

test('a removal survives a kill that follows at once, and a segment lost meanwhile is rebuilt', async () => {
  const env = { LANSHAN_DATA: tempFolder() }
  const first = await startProduct({ env })
  for (const keys of [[1, 2, 3, 4], [5]]) {
    await first.api('POST', '/api/v1/documents', jsonLines(keys, 'text'))
    await first.untilIdle()
  }
  expect((await first.api('DELETE', `/api/v1/documents?url=${urlOf(2)}`)).status).toBe(204)
  await first.kill()
  const folder = join(env.LANSHAN_DATA, 'segments')
  rmSync(join(folder, readdirSync(folder).sort()[1]))

  const second = await startProduct({ env })
  expect(await found(second)).toContain(urlOf(1))
  await second.untilIdle()
  expect(await found(second)).toEqual([1, 3, 4, 5].map(urlOf))
  expect(await runCli(['check'], env)).toMatchObject({ code: 0 })
})
