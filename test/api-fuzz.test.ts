import { randomUUID } from 'node:crypto'
import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { indexPending } from '../lib/pipeline/indexer.ts'
import { testApi } from './harness/api.ts'
import { type Operation, requestsFor } from './harness/api-fuzzer.ts'
import { serveSite } from './harness/site.ts'
import { fenceSockets } from './harness/socket-fence.ts'

/** Requests for each operation. */
const RUNS = Number(process.env.LANSHAN_FUZZ_RUNS ?? 25)
const SEED = Number(process.env.LANSHAN_FUZZ_SEED ?? 1)
/** Rows are made before they are read, and read before they are removed. */
const METHODS = ['post', 'put', 'patch', 'get', 'delete']

const ajv = addFormats(new Ajv2020({ strict: false }))

function faultOf(operation: Operation, response): string | undefined {
  const { statusCode: status, body } = response
  if (status >= 500) return `${status}`
  const described = operation.responses[status] ?? (status >= 400 ? operation.responses.default : undefined)
  if (!described) return `${status} is not described`
  if (status === 204 || !described.content)
    return body === '' ? undefined : `${status} has a body that is not described`
  const type = response.headers['content-type']?.split(';')[0]
  const schema = described.content[type]?.schema
  if (!schema) return `${status} has the undescribed type ${type}`
  return ajv.validate(schema, type.endsWith('json') ? JSON.parse(body) : body)
    ? undefined
    : `${status}: ${ajv.errorsText()}`
}

test('no request made from the OpenAPI document gets a 500 or an answer outside its schema', {
  timeout: RUNS * 12_000,
}, async () => {
  const { app, context, call } = await testApi()
  const site = await serveSite({ '/': '<title>北京</title><a href="/a">a</a>' })
  const refused = fenceSockets([site.url, context.databaseUrl])
  for (const path of ['', 'a/', 'b/']) {
    await call('POST', '/api/v1/seeds', { url: site.url + path })
    await call(
      'POST',
      '/api/v1/documents',
      JSON.stringify({ url: site.url + path, title: `北京 ${path}`, text: 'x y 𠮷' }),
    )
  }
  await indexPending(context)
  await context.sql`
    insert into new_words (word, count, cohesion, entropy, score, example)
    select '新词' || n, 9, 1, 1, 1, '' from generate_series(1, 40) as n`
  for (const name of ['ada', 'bo'])
    await context.prisma.admin.create({ data: { id: randomUUID(), name, email: name } })

  const { paths } = (await app.inject('/api/v1/openapi.json')).json()
  const operations: Operation[] = METHODS.flatMap((method) =>
    Object.keys(paths).flatMap((path) =>
      paths[path][method] ? [{ method, path, ...paths[path][method] }] : [],
    ),
  )
  const faults = new Map()
  const succeeded = new Set()
  for (const operation of operations) {
    const name = `${operation.method} ${operation.path}`
    const [list, hasId] = operation.path.split('/{')
    const ids = hasId ? (await call('GET', list)).json().items.map(({ id }) => id) : []
    for (const request of fc.sample(requestsFor(operation, site.url, ids), { seed: SEED, numRuns: RUNS })) {
      const headers = { ...request.headers, authorization: `Bearer ${context.config.adminToken}` }
      const response = await app.inject({ ...request, headers })
      const fault = faultOf(operation, response)
      if (fault)
        faults.set(
          `${name}: ${fault}`,
          `${request.url} ${request.payload ?? ''}`.replace(/(.{1,9}?)\1{20,}/g, '$1…'),
        )
      if (response.statusCode < 300) succeeded.add(name)
    }
  }

  expect(Object.fromEntries(faults)).toEqual({})
  expect(refused).toEqual([])
  // A fuzzer that validation always turns away has tested nothing behind it.
  const unreached = operations
    .map(({ method, path }) => `${method} ${path}`)
    .filter((name) => !succeeded.has(name))
  expect(unreached.length, unreached.join()).toBeLessThan(operations.length / 10)
})
