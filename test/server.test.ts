import { once } from 'node:events'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { openWebServer } from '../lib/api/listen.ts'
import { testApi } from './harness/api.ts'
import { testContext } from './harness/context.ts'
import { until } from './harness/wait.ts'

const open = { config: { public: true } }

test('a route is for admins unless it says otherwise, however its path is spelled', async () => {
  const { app, call } = await testApi()
  app.get('/api/v1/new', async () => 'secret')
  for (const url of ['/api/v1/new', '/%61pi/v1/new']) {
    const refused = await app.inject({ url, headers: { authorization: 'Bearer wrong' } })
    expect(refused.headers['content-type']).toContain('application/problem+json')
    expect(refused.json()).toMatchObject({ status: 401, title: 'Unauthorized' })
  }
  expect((await call('GET', '/api/v1/new')).body).toBe('secret')
})

test('errors are problem documents that blame the right side', async () => {
  const { app, call, context } = await testApi(await testContext({ LANSHAN_LOG_LEVEL: 'silent' }))
  app.get('/api/v1/bug', async () => Promise.reject(new Error('hunter2')))
  app.get('/api/v1/nul', async () => context.prisma.page.findFirst({ where: { url: '\0' } }))
  app.get('/api/v1/lost', async () => context.sql`select pg_terminate_backend(pg_backend_pid())`)
  const statuses = { bug: 500, nul: 400, lost: 503, 'segments?limit=0': 400, missing: 404 }
  for (const [path, status] of Object.entries(statuses)) {
    const response = await call('GET', `/api/v1/${path}`)
    expect([path, response.statusCode, response.json().status]).toEqual([path, status, status])
    expect(response.body).not.toContain('hunter2')
  }
})

test('a query that is sent unescaped is read as UTF-8', async () => {
  const { app } = await testApi()
  const { port } = new URL(await app.listen({ host: '127.0.0.1', port: 0 }))
  const socket = connect(Number(port), '127.0.0.1')
  socket.write('GET /api/v1/search?q=防火墙+café HTTP/1.0\r\n\r\n')
  expect(await text(socket)).toContain('{"query":"防火墙 café"')
})

test('metrics need the token, and count requests by route without their queries', async () => {
  const { app, call } = await testApi()
  expect((await app.inject('/api/v1/metrics')).statusCode).toBe(401)
  await call('GET', '/api/v1/segments?limit=123')
  const { body, headers } = await call('GET', '/api/v1/metrics')
  expect(headers['content-type']).toContain('text/plain')
  expect(body).toMatch(
    /^lanshan_http_request_seconds_count\{.*route="\/api\/v1\/segments".*status="200".*\} 1$/m,
  )
  expect(body).toMatch(/^lanshan_documents 0$/m)
  expect(body).toMatch(/^process_resident_memory_bytes\{pid="\d+"\} \d+$/m)
  expect(body).not.toContain('limit=123')
})

test('a crowd that would wait too long is refused, and the server then answers again', async () => {
  const { app } = await testApi()
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
  app.get('/api/v1/slow', open, () => block())
  await app.ready()
  const responses = await Promise.all(Array.from({ length: 400 }, () => app.inject('/api/v1/slow')))
  const refused = responses.filter(({ statusCode }) => statusCode === 503)
  expect(responses[0].statusCode).toBe(200)
  expect(refused.length).toBeGreaterThan(150)
  expect(refused[0].headers['retry-after']).toBe('1')
  await until(async () => (await app.inject('/api/v1/slow')).statusCode === 200)
})

test('a stop lets a request under way finish, with the database still open', async () => {
  const context = await testContext({ LANSHAN_PAGES: 'off' })
  const app = await openWebServer(context)
  let arrived = false
  app.get('/api/v1/long', open, async () => {
    arrived = true
    await once(context.signal, 'abort')
    return (await context.sql`select 'done' as word, pg_sleep(0.1)`)[0].word
  })
  const answer = fetch(`${await app.listen({ host: '127.0.0.1', port: 0 })}/api/v1/long`)
  await until(() => arrived)
  await context.close()
  expect(await (await answer).text()).toBe('done')
})
