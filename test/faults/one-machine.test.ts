import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../harness/folder.ts'
import { CLI, type Product, runCli, spawnProgram, startProduct, whenRunning } from '../harness/product.ts'
import { until } from '../harness/wait.ts'
import { jsonLines } from '../pipeline/rig.ts'
import { deploy } from './deployment.ts'
import { prose, serveGrowingSite } from './growing-site.ts'
import { mountSmallDisk } from './small-disk.ts'

async function hits(web: Product, query: string) {
  const { hits } = await (await fetch(`${web.url}/api/v1/search?q=${query}&limit=100&fold=false`)).json()
  return hits.map(({ url, title, snippet }) => [url, title, snippet]).sort()
}

test('a full disk under database and index is named, and work resumes when there is room', async () => {
  const folder = tempFolder()
  const disk = await mountSmallDisk(folder, 128)
  const env = {
    LANSHAN_DATA: join(folder, 'data'),
    LANSHAN_ADMIN_TOKEN: 'a-test-token',
    LANSHAN_PAGES: 'off',
  }
  const run = (command: string) => spawnProgram([...disk.enter, process.execPath, CLI, command], env)
  const product = await whenRunning(run('start'), env)
  const post = (round: number) => {
    const keys = Array.from({ length: 20 }, (_, n) => `${round}/${n}`)
    return product.api('POST', '/api/v1/documents', jsonLines(keys, prose(round, 2000)))
  }
  await post(0)
  await product.untilIdle()

  disk.fill()
  const { faults } = await (await product.api('GET', '/api/v1/status')).json()
  expect(faults).toContainEqual({ code: 'disk-full', detail: expect.stringContaining(env.LANSHAN_DATA) })
  const refused = await (await post(1)).json()
  expect(refused).toMatchObject({ status: 507, detail: expect.stringContaining(env.LANSHAN_DATA) })
  expect(await hits(product, 'lantern')).toHaveLength(20)

  disk.free()
  await until(async () => (await post(1)).ok)
  expect(await product.untilIdle()).toMatchObject({ documents: 40, faults: [] })
  expect(await run('check').finished).toMatchObject({ code: 0 })
}, 300_000)

test("one machine's data moves to several by backup and restore, and the crawl goes on there", async () => {
  const site = await serveGrowingSite('crawled', 20)
  const single = await startProduct({ env: { LANSHAN_DATA: tempFolder() } })
  const seed = await (await single.api('POST', '/api/v1/seeds', { url: site.url, delayMs: 0 })).json()
  await single.api('POST', '/api/v1/documents', jsonLines([1, 2, 3], '灯火'))
  expect(await single.untilIdle()).toMatchObject({ documents: 23 })
  const before = await hits(single, '灯火')
  await single.stop()
  const file = join(tempFolder(), 'move.gz')
  expect(await runCli(['backup', file], single.env)).toMatchObject({ code: 0 })

  const { env, add } = await deploy(0, 0)
  expect(await runCli(['restore', file], { ...env, LANSHAN_DATA: tempFolder() })).toMatchObject({
    code: 0,
    stderr: '',
  })
  site.requests.length = 0
  const web = await add('web')
  expect(await hits(web, '灯火')).toEqual(before)
  await add('worker')
  await web.untilIdle()
  expect(site.requests).toEqual([])

  site.revise()
  await web.api('POST', `/api/v1/seeds/${seed.id}/recrawl`)
  expect(await web.untilIdle()).toMatchObject({ documents: 23 })
  expect(await hits(web, '灯火')).not.toEqual(before)
  expect(await runCli(['check'], web.env)).toMatchObject({ code: 0 })
}, 300_000)
