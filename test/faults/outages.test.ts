import { setTimeout as sleep } from 'node:timers/promises'
import { Redis } from 'ioredis'
import { expect, test } from 'vitest'
import type { Product } from '../harness/product.ts'
import { until } from '../harness/wait.ts'
import { deploy, faultCodes } from './deployment.ts'
import { Load } from './load.ts'

async function expectAnswers(webs: Product[], load: Load): Promise<void> {
  await load.searchesGoOn()
  for (const web of webs) expect((await fetch(`${web.url}/healthz`)).status).toBe(200)
}

test('searches go on while Postgres is down, and the work resumes when it is back', async () => {
  const deployment = await deploy(2, 2)
  const { postgres, nodes, env } = deployment
  const load = await Load.start(deployment)
  await postgres.stop()
  await until(() => load.counts.refusedEdits > 5)
  await expectAnswers(nodes.web, load)
  expect(await (await nodes.web[0].api('GET', '/api/v1/metrics')).text()).toContain('lanshan_database_up 0')
  await postgres.start()
  await load.pagesGoOn()
  await load.finish()
  for (const node of [...nodes.web, ...nodes.worker]) {
    expect(node.output()).not.toContain(new URL(env.DATABASE_URL).password)
  }
}, 300_000)

test('the work goes on although Redis is emptied, and then lost and started anew', async () => {
  const deployment = await deploy(2, 2)
  const { redis, nodes } = deployment
  const load = await Load.start(deployment)
  const client = new Redis(redis.url)
  expect(await client.dbsize()).toBeGreaterThan(0)
  await client.flushall()
  client.disconnect()
  await load.pagesGoOn()
  await redis.stop()
  await expectAnswers(nodes.web, load)
  await redis.start()
  await load.pagesGoOn()
  await load.finish()
  expect(load.refetched()).toEqual([])
}, 300_000)

test('searches and edits go on while S3 is away for a minute, and the index then catches up', async () => {
  const deployment = await deploy(2, 2)
  const { s3, nodes } = deployment
  const load = await Load.start(deployment, { pauseMs: 400 })
  await s3.stop()
  await Promise.all([sleep(60_000), until(async () => (await faultCodes(nodes.web[0])).has('segment-store'))])
  await expectAnswers(nodes.web, load)
  await s3.start()
  await load.finish()
  expect([load.counts.refusedEdits, load.refetched(), [...(await faultCodes(nodes.web[0]))]]).toEqual([
    0,
    [],
    [],
  ])
}, 300_000)

test('processes that are asked to stop while Postgres, Redis and S3 are down still stop', async () => {
  const deployment = await deploy(1, 1)
  const { postgres, redis, s3, nodes } = deployment
  const load = await Load.start(deployment)
  await load.stop()
  await Promise.all([postgres.stop(), redis.stop(), s3.stop()])
  const stopped = await Promise.all([...nodes.web, ...nodes.worker].map((node) => node.stop()))
  expect(stopped).toMatchObject([{ code: 0 }, { code: 0 }])
}, 300_000)
