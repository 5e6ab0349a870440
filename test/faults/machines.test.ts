import { existsSync, readdirSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { processTree } from '../../bench/process-tree.ts'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'
import type { Product } from '../harness/product.ts'
import { until } from '../harness/wait.ts'
import { jsonLines } from '../pipeline/rig.ts'
import { type Deployment, deploy, faultCodes } from './deployment.ts'
import { Load } from './load.ts'
import { mountSmallDisk } from './small-disk.ts'

const TIMEOUT_MS = 300_000

function signal(node: Product, name: NodeJS.Signals): void {
  for (const { pid } of processTree(node.child.pid as number)) process.kill(pid, name)
}

/** Stops the only worker at a moment when it has leased hosts and is committing. */
async function freezeAtWork({ sql, nodes }: Deployment): Promise<Product> {
  const [worker] = nodes.worker.splice(0)
  onCleanUp(() => signal(worker, 'SIGCONT'))
  await until(async () => {
    signal(worker, 'SIGSTOP')
    const { count } = await sql`SELECT FROM index_leases, hosts WHERE lane = 'commit' AND lease IS NOT NULL`
    if (count === 0) signal(worker, 'SIGCONT')
    return count
  })
  return worker
}

test(
  'two workers and two replicas crawl many hosts, through a rolling restart, and fetch no page twice',
  async () => {
    const deployment = await deploy(2, 2)
    const { nodes, add, s3, sql } = deployment
    const load = await Load.start(deployment, { hosts: 12 })
    for (const role of ['worker', 'web'] as const) {
      for (const old of [...nodes[role]]) {
        nodes[role].splice(nodes[role].indexOf(old), 1)
        await load.searchesGoOn()
        expect(await old.stop()).toMatchObject({ code: 0 })
        await add(role, old.env.LANSHAN_DATA)
      }
    }
    await load.pagesGoOn()
    await load.finish()
    expect(load.refetched()).toEqual([])

    const listed = (await sql`SELECT name FROM segments`).map(({ name }) => `${name}.seg`).sort()
    await expect.poll(async () => [...(await s3.files()).keys()].sort(), { timeout: 60_000 }).toEqual(listed)
    for (const { env } of nodes.web) {
      expect(readdirSync(join(env.LANSHAN_DATA as string, 'segments')).sort()).toEqual(listed)
    }
  },
  TIMEOUT_MS,
)

test(
  'the work of a killed worker is taken over',
  async () => {
    const deployment = await deploy(2, 1)
    const load = await Load.start(deployment)
    const worker = await freezeAtWork(deployment)
    await deployment.add('worker')
    signal(worker, 'SIGKILL')
    await worker.finished
    await load.pagesGoOn()
    await load.finish()
  },
  TIMEOUT_MS,
)

test(
  'the work of a frozen worker is taken over, and it does no harm when it wakes',
  async () => {
    const deployment = await deploy(2, 1)
    const load = await Load.start(deployment)
    const frozen = await freezeAtWork(deployment)
    const other = await deployment.add('worker')
    await load.pagesGoOn()
    signal(frozen, 'SIGCONT')
    await other.stop()
    await load.pagesGoOn()
    await load.finish()
  },
  TIMEOUT_MS,
)

test(
  'a replica fetches a damaged cached segment again',
  async () => {
    const deployment = await deploy(2, 1)
    const load = await Load.start(deployment)
    const [web] = deployment.nodes.web
    const folder = join(web.env.LANSHAN_DATA as string, 'segments')
    // A merge may replace a file before any search has read the damage.
    await until(async () => {
      const files = readdirSync(folder).filter((file) => file.endsWith('.seg'))
      if (existsSync(join(folder, files[0]))) truncateSync(join(folder, files[0]), 100)
      await load.pagesGoOn()
      return web.output().includes('is damaged')
    })
    await load.finish({ afterDamage: true })
    expect(await deployment.sql`SELECT FROM segments WHERE made_by = 'rebuild'`).toHaveLength(0)
  },
  TIMEOUT_MS,
)

test(
  'a full disk on a worker, then on a replica, is named, and work resumes when there is room',
  async () => {
    const deployment = await deploy(1, 0)
    const machines = []
    for (const role of ['worker', 'web'] as const) {
      const folder = tempFolder()
      const disk = await mountSmallDisk(folder, 64)
      machines.push({ folder, disk, node: await deployment.add(role, folder, disk.enter) })
    }
    const web = machines[1].node
    const load = await Load.start(deployment)
    for (const { folder, disk } of machines) {
      await until(async () => {
        disk.fill()
        const { faults } = await (await web.api('GET', '/api/v1/status')).json()
        return faults.some(({ code, detail }) => code === 'disk-full' && detail.includes(folder))
      })
      expect((await web.api('POST', '/api/v1/documents', jsonLines([folder], 'kept'))).status).toBe(200)
      await load.searchesGoOn()
      disk.free()
      await load.pagesGoOn()
    }
    await load.finish()
    expect((await (await web.api('GET', '/api/v1/search?q=kept&fold=false')).json()).hits).toHaveLength(2)
    expect(await faultCodes(web)).toEqual(new Set())
  },
  TIMEOUT_MS,
)
