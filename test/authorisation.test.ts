import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { expect, test } from 'vitest'
import { createSetupLink } from '../lib/accounts/setup-link.ts'
import { testApi } from './harness/api.ts'
import { testContext } from './harness/context.ts'
import { startProduct } from './harness/product.ts'
import { serveSite } from './harness/site.ts'

/** Every route that answers a stranger. One is added here on purpose, or the test fails. */
const PUBLIC = [
  'GET /api/v1/openapi.json',
  'GET /api/v1/search',
  'GET /api/v1/session',
  'GET /api/v1/suggest',
  'POST /api/v1/session',
  'POST /api/v1/session/setup',
  'GET /autocompleter',
  'GET /feed',
  'GET /healthz',
  'GET /logo',
  'GET /opensearch.xml',
  'GET /preferences',
  'GET /scripts/result-page.js',
  'GET /scripts/search-box.js',
  'GET /search',
  'GET /snapshot',
  'POST /click',
  'POST /search',
]
const REFERENCE = /^GET \/reference(\/|$)/
const ADA = { email: 'ada@example.org', password: 'the-password-of-ada' }

const tokenOf = (link) => new URLSearchParams(link.split('#')[1]).get('token')

/** Fastify announces each instance before it has a route, so none can be missed. */
async function serverWithRoutes() {
  const routes: { method; url }[] = []
  const collect = ({ fastify }) =>
    fastify.addHook(
      'onRoute',
      ({ method, url }) => void routes.push(...[method].flat().map((one) => ({ method: one, url }))),
    )
  subscribe('fastify.initialization', collect)
  const api = await testApi()
  await api.app.ready()
  unsubscribe('fastify.initialization', collect)
  return { ...api, routes }
}

test('every route of the router is public on purpose, or refuses a missing, wrong or revoked credential', async () => {
  const { app, context, call, routes } = await serverWithRoutes()
  const { id, token } = (await call('POST', '/api/v1/tokens', { name: 'ci' })).json()
  const link = await createSetupLink(context, ADA.email)
  const login = await call('POST', '/api/v1/session/setup', { ...ADA, token: tokenOf(link.path) })
  const revoked = [
    { authorization: `Bearer ${token}` },
    { cookie: String(login.headers['set-cookie']).split(';')[0] },
  ]
  for (const headers of revoked)
    expect((await app.inject({ url: '/api/v1/tokens', headers })).statusCode).toBe(200)
  await call('DELETE', `/api/v1/tokens/${id}`)
  await app.inject({ method: 'DELETE', url: '/api/v1/session', headers: revoked[1] })

  const open = new Set()
  for (const { method, url } of routes) {
    for (const headers of [{}, { authorization: 'Bearer wrong' }, ...revoked]) {
      const { statusCode } = await app.inject({ method, url: url.replace(/:\w+/g, '1'), headers })
      if (statusCode !== 401) open.add(`${method === 'HEAD' ? 'GET' : method} ${url}`)
    }
  }
  expect([...open].filter((route) => !REFERENCE.test(route)).sort()).toEqual(PUBLIC.toSorted())
  expect(routes.length).toBeGreaterThan(100)
})

test('no secret reaches the log or a later answer, and none that lets one in is stored as it is', async () => {
  const product = await startProduct({ env: { LANSHAN_LOG_LEVEL: 'debug' } })
  const site = await serveSite({ '/': '<title>Members</title>Only for members' })
  const answer = async (method, path, body?) => (await product.api(method, `/api/v1${path}`, body)).json()
  const link = await answer('POST', '/admins/links', { email: ADA.email })
  await answer('POST', '/session/setup', { ...ADA, token: tokenOf(link.path) })
  await answer('POST', '/session', { ...ADA, password: 'a-mistyped-password' })
  const { token } = await answer('POST', '/tokens', { name: 'ci' })
  const seed = await answer('POST', '/seeds', {
    url: site.url,
    headers: { 'X-Key': 'a-header-of-the-site' },
    basicAuth: { username: 'crawler', password: 'the-password-of-the-site' },
    confirmPublic: true,
  })
  expect(await product.untilIdle()).toMatchObject({ documents: 1 })

  const { paths } = await answer('GET', '/openapi.json')
  const shown = [JSON.stringify(seed)]
  for (const path of Object.keys(paths).filter((path) => paths[path].get)) {
    const response = await product.api('GET', `${path.replace(/\{\w+\}/g, seed.id)}?url=${site.url}`)
    shown.push(await response.text())
  }
  await product.stop()
  const ours = [ADA.password, 'a-mistyped-password', token, tokenOf(link.path), product.token]
  const sites = ['a-header-of-the-site', 'the-password-of-the-site', btoa('crawler:the-password-of-the-site')]
  for (const secret of [...ours, ...sites]) expect(shown.join() + product.output()).not.toContain(secret)

  const { sql } = await testContext(product.env)
  const [{ stored }] = await sql`select schema_to_xml('public', false, false, '')::text as stored`
  expect(stored).toContain(ADA.email)
  for (const secret of ours) expect(stored).not.toContain(secret)
})
