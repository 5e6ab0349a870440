import { expect, test } from 'vitest'
import { createSetupLink, firstAdminLink } from '../lib/accounts/setup-link.ts'
import { testApi } from './harness/api.ts'
import { testContext, testEnvironment } from './harness/context.ts'
import { runCli } from './harness/product.ts'

const ADA = { email: 'ada@example.org', password: '灯火阑珊 at dusk' }
const BO = { email: 'bo@example.org', password: 'another password' }

const tokenOf = (link) => new URLSearchParams(link.split('#')[1]).get('token')
const cookieOf = (response) =>
  response.cookies.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`).join('; ')

async function server(given?) {
  const api = await testApi(given)
  const send = (method, path, headers = {}, payload?, remoteAddress?) =>
    api.app.inject({ method, url: `/api/v1${path}`, headers, payload, remoteAddress })
  const redeem = (link, who) => send('POST', '/session/setup', {}, { token: tokenOf(link), ...who })
  return {
    ...api,
    send,
    redeem,
    logIn: (who, address?) => send('POST', '/session', {}, who, address),
    admits: async (headers) => (await send('GET', '/settings', headers)).statusCode === 200,
    enrol: async (who) => ({
      cookie: cookieOf(await redeem((await createSetupLink(api.context, who.email)).path, who)),
    }),
  }
}

test('the first admin is made by a link that works once, and no link is offered afterwards', async () => {
  const { context, send, redeem, admits, logIn } = await server()
  expect((await send('GET', '/session')).json()).toEqual({ admin: null, needsSetup: true })
  expect((await logIn(ADA)).statusCode).toBe(401)
  expect((await redeem('#token=guess', ADA)).statusCode).toBe(403)

  const link = await firstAdminLink(context, 'http://127.0.0.1:3000')
  const laterLink = await firstAdminLink(context, 'http://127.0.0.1:3000')
  expect((await redeem(link, { ...ADA, password: 'short' })).statusCode).toBe(400)
  const racers = await Promise.all([redeem(link, ADA), redeem(link, BO), redeem(laterLink, BO)])
  expect(racers.map(({ statusCode }) => statusCode).sort()).toEqual([200, 403, 403])
  expect(await admits({ cookie: racers.map(cookieOf).join('') })).toBe(true)
  expect(await context.prisma.admin.count()).toBe(1)
  expect(await firstAdminLink(context, 'http://127.0.0.1:3000')).toBeUndefined()
})

test('a link is refused for another email, and after its day', async () => {
  const { context, redeem } = await server()
  const { path } = await createSetupLink(context, ADA.email)
  expect((await redeem(path, BO)).statusCode).toBe(403)
  await context.sql`update setup_links set expires_at = now() - interval '1 second'`
  expect((await redeem(path, ADA)).statusCode).toBe(403)
})

test('a login takes the email in any case, works on every replica, and ends at logout', async () => {
  const env = await testEnvironment()
  const [one, other] = [await server(await testContext(env)), await server(await testContext(env))]
  await one.enrol(ADA)
  const response = await one.logIn({ ...ADA, email: ' Ada@Example.org ' })
  expect(response.cookies).toMatchObject([{ httpOnly: true, sameSite: 'Strict' }])
  const headers = { cookie: cookieOf(response) }
  expect((await other.send('GET', '/session', headers)).json().admin).toBe(ADA.email)
  expect((await other.send('DELETE', '/session', headers)).statusCode).toBe(204)
  expect(await one.admits(headers)).toBe(false)
})

test('the cookie is Secure exactly when a proxy on this machine says that the visit is over HTTPS', async () => {
  const { enrol, send, logIn } = await server()
  await enrol(ADA)
  expect((await logIn(ADA)).cookies[0].secure).toBeUndefined()
  expect((await send('POST', '/session', { 'x-forwarded-proto': 'https' }, ADA)).cookies[0].secure).toBe(true)
})

test('guesses are throttled, even when sent at once, without locking the admin out elsewhere', async () => {
  const { context, enrol, logIn } = await server()
  await enrol(ADA)
  const guesses = await Promise.all(
    Array.from({ length: 14 }, (_, n) => logIn({ ...ADA, password: `guess ${n}` }, '192.0.2.1')),
  )
  expect(guesses.filter(({ statusCode }) => statusCode === 401)).toHaveLength(10)
  const refused = await logIn(ADA, '192.0.2.1')
  expect(refused.statusCode).toBe(429)
  expect(Number(refused.headers['retry-after'])).toBeGreaterThan(0)
  expect((await logIn(ADA, '192.0.2.2')).statusCode).toBe(200)

  await context.sql`update login_attempts set expires_at = now() - interval '1 second'`
  expect((await logIn(ADA, '192.0.2.1')).statusCode).toBe(200)
  expect(await context.prisma.loginAttempt.count({ where: { count: { gt: 0 } } })).toBe(0)
})

test('a change that carries the cookie is refused when it comes from any other origin', async () => {
  const { enrol, send } = await server()
  const login = { ...(await enrol(ADA)), host: 'search.example.org' }
  const statusOf = async (headers) =>
    (await send('PATCH', '/settings', { ...login, ...headers }, { footer: 'x' })).statusCode
  expect(await statusOf({ 'sec-fetch-site': 'cross-site' })).toBe(403)
  expect(await statusOf({ 'sec-fetch-site': 'same-site' })).toBe(403)
  expect(await statusOf({ origin: 'http://search.example.org:8080' })).toBe(403)
  expect(await statusOf({ origin: 'null' })).toBe(403)
  expect(await statusOf({ 'sec-fetch-site': 'same-origin' })).toBe(200)
  expect(await statusOf({ origin: 'http://search.example.org' })).toBe(200)
  expect((await send('POST', '/session', { 'sec-fetch-site': 'cross-site' }, ADA)).statusCode).toBe(403)
})

test('`lanshan admin` gives a link that replaces the password and ends the old logins', async () => {
  const env = await testEnvironment()
  const { enrol, redeem, logIn, admits } = await server(await testContext(env))
  const old = await enrol(ADA)
  const { stdout } = await runCli(['admin', 'ADA@example.org', '--json'], env)
  const renewed = { ...ADA, password: 'a new password' }
  expect((await redeem(JSON.parse(stdout).url, renewed)).statusCode).toBe(200)
  expect(await admits(old)).toBe(false)
  expect((await logIn(ADA)).statusCode).toBe(401)
  expect((await logIn(renewed)).statusCode).toBe(200)
})

test('a removed admin loses login, links and tokens, and the last admin stays', async () => {
  const { enrol, send, redeem, admits } = await server()
  const [ada, bo] = [await enrol(ADA), await enrol(BO)]
  const mint = async (headers) => ({
    authorization: `Bearer ${(await send('POST', '/tokens', headers, { name: 'ci' })).json().token}`,
  })
  const [adasToken, bosToken] = [await mint(ada), await mint(bo)]
  const tokenOfToken = await mint(bosToken)
  const spare = { ...BO, email: 'spare@example.org' }
  const { path } = (await send('POST', '/admins/links', bo, { email: spare.email })).json()
  const [adasId, bosId] = (await send('GET', '/admins', ada)).json().items.map(({ id }) => id)

  expect((await send('DELETE', `/admins/${bosId}`, ada)).statusCode).toBe(204)
  expect(await Promise.all([bo, bosToken, tokenOfToken, adasToken].map(admits))).toEqual([
    false,
    false,
    false,
    true,
  ])
  expect((await redeem(path, spare)).statusCode).toBe(403)
  expect((await send('DELETE', `/admins/${adasId}`, ada)).statusCode).toBe(409)
})

test('the audit log names who made each change, and leaves out reads and refusals', async () => {
  const { enrol, send, call } = await server()
  const ada = await enrol(ADA)
  await send('PATCH', '/settings', ada, { siteName: '图书馆' })
  await send('PATCH', '/settings', ada, { crawlDelayMs: -1 })
  await call('POST', '/api/v1/tokens', { name: 'ci' })
  expect((await send('GET', '/audit', ada)).json().items).toMatchObject([
    { actor: 'LANSHAN_ADMIN_TOKEN', method: 'POST', path: '/api/v1/tokens' },
    { actor: ADA.email, method: 'PATCH', path: '/api/v1/settings', detail: '{"siteName":"图书馆"}' },
    { actor: ADA.email, method: 'POST', path: '/api/v1/session/setup' },
  ])
  expect((await send('GET', '/audit?q=图书馆', ada)).json().total).toBe(1)
})

test('the audit log still tells what a removed row was called, and its filter takes % as text', async () => {
  const { call } = await server()
  for (const [path, body] of [
    ['tokens', { name: 'ci' }],
    ['synonyms', { words: ['电脑', '计算机'] }],
  ]) {
    const { id } = (await call('POST', `/api/v1/${path}`, body)).json()
    await call('DELETE', `/api/v1/${path}/${id}`)
    const response = await call('GET', '/api/v1/audit')
    expect(response.headers['cache-control']).toBe('no-store')
    expect(response.json().items[0].method).toBe('DELETE')
    expect(JSON.parse(response.json().items[0].detail)).toMatchObject(body)
  }
  expect((await call('GET', '/api/v1/audit?q=%25')).json().total).toBe(0)
})
