import { expect, test } from 'vitest'
import { describeCall } from '../app/admin/(console)/audit/actions.ts'
import { testApi } from './harness/api.ts'

async function operations() {
  const { app } = await testApi()
  const { paths } = (await app.inject('/api/v1/openapi.json')).json()
  return Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((method) => ({
      name: `${method.toUpperCase()} ${path}`,
      ...paths[path][method],
    })),
  )
}

test('every call has a summary, a tag, a described success and a name of its own', async () => {
  const all = await operations()
  const lacking = all.filter(
    ({ summary, tags, responses }) =>
      !summary || !tags?.length || !Object.keys(responses).some((code) => code < '300'),
  )
  expect(lacking.map(({ name }) => name)).toEqual([])
  expect(new Set(all.map(({ operationId }) => operationId)).size).toBe(all.length)
})

test('every list is paged', async () => {
  const lists = (await operations()).filter(({ responses }) => {
    const schema = responses[200]?.content?.['application/json']?.schema
    return schema?.type === 'array' || schema?.properties?.items
  })
  expect(lists.length).toBeGreaterThan(15)
  for (const { name, parameters, responses } of lists) {
    expect(
      parameters.map(({ name }) => name),
      name,
    ).toEqual(expect.arrayContaining(['offset', 'limit']))
    expect(responses[200].content['application/json'].schema.required, name).toEqual(['items', 'total'])
  }
})

test('the console has words for every call that changes something', async () => {
  const unnamed = (await operations())
    .map(({ name }) => name.replace(/\{\w+\}/, '12').split(' '))
    .filter(([method]) => method !== 'GET')
    .map(([method, path]) => describeCall(method, path))
    .filter(([english, chinese]) => english === chinese)
  expect(unnamed.map(([call]) => call).sort()).toEqual(['POST analyze', 'POST seeds/preview'])
})

test('the reference is served with nothing from another host', async () => {
  const { app } = await testApi()
  const page = await app.inject('/reference/')
  expect(page.headers['content-security-policy']).toContain("default-src 'self'")
  const files = [...page.body.matchAll(/(?:src|href)="([^"]+)"/g)].map(
    ([, file]) => new URL(file, 'http://own/reference/'),
  )
  expect(files.length).toBeGreaterThan(2)
  for (const { host, pathname } of files) {
    expect([host, (await app.inject(pathname)).statusCode], pathname).toEqual(['own', 200])
  }
})
