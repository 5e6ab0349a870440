import { PassThrough } from 'node:stream'
import { expect, test } from 'vitest'
import { liveIndex } from '../../lib/pipeline/live-searcher.ts'
import { startWorkers } from '../../workers/run.ts'
import { testApi } from '../harness/api.ts'
import { testContext } from '../harness/context.ts'
import { until } from '../harness/wait.ts'
import { flipByte, jsonLines, openRig, searchable, urlOf } from './rig.ts'

async function open() {
  const api = await testApi(await testContext({ LANSHAN_LOG_LEVEL: 'silent' }))
  const get = async (path: string) => (await api.call('GET', `/api/v1/${path}`)).json()
  return {
    ...api,
    get,
    work: () => startWorkers(api.context),
    idle: () => until(() => get('status').then((status) => status.idle && status)),
    found: async () => searchable((await api.context.use(liveIndex)).searcher),
  }
}

test('posted pages are durable at once, and the status is idle only when searches see them', async () => {
  const { call, get, work, idle, found } = await open()
  expect(await get('status')).toMatchObject({ documents: 0, idle: true })
  const answer = await call(
    'POST',
    '/api/v1/documents',
    `${jsonLines([1, 2], 'old')}\nnonsense\n\n${jsonLines([3], 'old')}`,
  )
  expect(answer.json()).toMatchObject({
    accepted: 3,
    rejected: [{ line: 3, error: expect.stringContaining('JSON') }],
  })
  expect(await get('status')).toMatchObject({ documents: 0, idle: false, pending: 3 })

  await work()
  expect(await idle()).toMatchObject({ documents: 3, pending: 0, faults: [] })
  await call('POST', '/api/v1/documents', jsonLines([2], 'new'))
  expect((await call('DELETE', `/api/v1/documents?url=${urlOf(1)}`)).statusCode).toBe(204)
  expect((await call('DELETE', `/api/v1/documents?url=${urlOf(1)}`)).statusCode).toBe(404)
  expect(await idle()).toMatchObject({ documents: 2 })
  expect(await found()).toEqual([`${urlOf(2)} new`, `${urlOf(3)} old`])
})

test('a large body is read on another thread, with the same line numbers', async () => {
  const { call, context } = await open()
  const keys = Array.from({ length: 2000 }, (_, i) => i)
  const answer = await call('POST', '/api/v1/documents', `${jsonLines(keys, '字'.repeat(1000))}\n{}`)
  expect(answer.json()).toMatchObject({ accepted: 2000, rejected: [{ line: 2001 }] })
  expect(await context.sql`SELECT count(*) FROM pages`).toEqual([{ count: 2000 }])
})

test('an oversized import, and one too many at once, are refused before their bodies are read', async () => {
  const { app, context } = await open()
  const bodies: PassThrough[] = []
  const post = (megabytes: number) => {
    bodies.push(new PassThrough())
    const headers = {
      authorization: `Bearer ${context.config.adminToken}`,
      'content-length': `${megabytes << 20}`,
    }
    return app.inject({ method: 'POST', url: '/api/v1/documents', headers, payload: bodies.at(-1) })
  }
  expect((await post(65)).statusCode).toBe(413)
  const posts = [64, 64, 64, 64, 64].map(post)
  expect((await Promise.race(posts)).statusCode).toBe(503)
  for (const body of bodies) body.end()
  await Promise.all(posts)
  const next = post(64)
  bodies.at(-1)?.end()
  expect((await next).statusCode).toBe(400)
})

test('a check and a reindex run in the background and report their progress', async () => {
  const { call, get, work, idle, found, context } = await open()
  const rig = await openRig(context)
  await rig.save(1, 2, 3)
  await rig.commit()
  const [path] = await rig.paths()
  flipByte(path)
  expect(await get('check')).toMatchObject({ state: 'never' })
  expect((await call('POST', '/api/v1/check')).json()).toMatchObject({ state: 'running' })
  await work()
  await idle()
  expect(await get('check')).toMatchObject({
    state: 'done',
    done: 1,
    total: 1,
    problems: [expect.stringContaining(path)],
  })
  const repaired = await get('segments')
  expect(repaired).toMatchObject({
    total: 1,
    items: [{ documents: 3, madeBy: 'rebuild', condition: 'sound' }],
  })

  expect((await call('POST', '/api/v1/reindex')).statusCode).toBe(202)
  await idle()
  expect(await get('reindex')).toEqual({ state: 'done', done: 3, total: 3 })
  expect((await get('segments')).items[0].name).not.toBe(repaired.items[0].name)
  expect(await found()).toEqual(rig.expected())
})
