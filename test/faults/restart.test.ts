import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseConfig } from '../../lib/config/config.ts'
import { embeddedFolder } from '../../lib/db/cluster/binaries.ts'
import { Cluster } from '../../lib/db/cluster/cluster.ts'
import { readPostmaster } from '../../lib/db/cluster/postmaster.ts'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'
import { expectHandbookIn, serveHandbook } from '../harness/handbook.ts'
import { runCli, startProduct } from '../harness/product.ts'
import { until } from '../harness/wait.ts'

test('a crawl killed half-way, Postgres and all, ends with every page; the next start fetches nothing', async () => {
  const site = await serveHandbook()
  const env = { LANSHAN_DATA: tempFolder() }
  onCleanUp(() => new Cluster(parseConfig(env)).stop())
  const start = () => startProduct({ args: ['start', site.url], env })

  const first = await start()
  await until(() => site.requests.length > 40)
  await first.kill()
  process.kill(readPostmaster(join(env.LANSHAN_DATA, 'postgres'))?.pid as number, 'SIGKILL')

  const second = await start()
  await expectHandbookIn(second)
  expect((await second.stop()).code).toBe(0)

  site.requests.length = 0
  await expectHandbookIn(await start())
  expect(site.requests).toEqual([])
  expect(await runCli(['check'], env)).toMatchObject({ code: 0 })
})

test('a backup taken during a crawl is restored on another Postgres version, and the crawl ends there', async () => {
  const site = await serveHandbook()
  const source = await startProduct()
  const seed = await (
    await source.api('POST', '/api/v1/seeds', { url: site.url, delayMs: 50, connections: 1 })
  ).json()
  await source.api('POST', '/api/v1/words', { word: '阑珊处' })
  const indexed = await until(
    async () => (await (await source.api('GET', '/api/v1/status')).json()).documents,
  )
  const file = join(tempFolder(), 'backup.gz')
  expect(await runCli(['backup', file], source.env)).toMatchObject({ code: 0 })
  await source.stop()

  const env = { LANSHAN_DATA: tempFolder(), LANSHAN_POSTGRES_BIN: embeddedFolder() }
  await (await startProduct({ env })).stop()
  const restored = await runCli(['restore', file, '--json'], env)
  expect(restored).toMatchObject({ code: 0, stderr: '' })
  expect(JSON.parse(restored.stdout).pages).toBeGreaterThanOrEqual(indexed)
  expect((await runCli(['restore', file], env)).stderr).toContain('--force')

  const target = await startProduct({ env })
  expect((await (await target.api('GET', '/api/v1/words')).json()).items).toMatchObject([{ word: '阑珊处' }])
  expect((await target.api('PATCH', `/api/v1/seeds/${seed.id}`, { delayMs: 0 })).status).toBe(200)
  await expectHandbookIn(target)
})
