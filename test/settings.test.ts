import { expect, test } from 'vitest'
import { liveSettings } from '../lib/settings/live.ts'
import { defaultSettings } from '../lib/settings/schema.ts'
import { testApi } from './harness/api.ts'
import { testContext, testEnvironment } from './harness/context.ts'
import { until } from './harness/wait.ts'

test('a changed setting reaches every process and leaves the others as they were', async () => {
  const env = await testEnvironment()
  const { call } = await testApi(await testContext(env))
  const elsewhere = await (await testContext(env)).use(liveSettings)
  await call('PATCH', '/api/v1/settings', { siteName: ' 图书馆 ' })
  const answer = await call('PATCH', '/api/v1/settings', { crawlDelayMs: 2000 })
  const expected = { ...defaultSettings, siteName: '图书馆', crawlDelayMs: 2000 }
  expect(answer.json()).toEqual(expected)
  await until(async () => elsewhere.current.crawlDelayMs === 2000, 'the other process to hear of it')
  expect(elsewhere.current).toEqual(expected)
})

test('a misspelt setting, a contact that would break a header and a logo that could run script are refused', async () => {
  const { call } = await testApi()
  for (const [patch, cause] of [
    [{ sitename: 'x' }, 'sitename'],
    [{ crawlerContact: 'a@example.org\r\nX: y' }, 'contact'],
    [{ logo: 'data:image/svg+xml;base64,PHN2Zz4=' }, 'logo'],
  ]) {
    const answer = await call('PATCH', '/api/v1/settings', patch)
    expect(answer.json()).toMatchObject({ status: 400, detail: expect.stringContaining(cause) })
  }
  expect((await call('GET', '/api/v1/settings')).json()).toEqual(defaultSettings)
})
