import { expect, test } from 'vitest'
import { expireRecords } from '../lib/accounts/expiry.ts'
import { urlId } from '../lib/crawl/url.ts'
import { recordSamples } from '../lib/overview/samples.ts'
import { updateSettings } from '../lib/settings/live.ts'
import { testApi } from './harness/api.ts'
import { testContext } from './harness/context.ts'

const SITE = 'http://site.invalid/'
const sum = (points, key) => points.reduce((total, point) => total + point[key], 0)

async function addUrls({ sql }, rows) {
  for (const [path, state, reason] of rows) {
    await sql`
      insert into frontier (id, url, host_id, seed_id, state, reason, fetched_at)
      values (${urlId(SITE + path)}, ${SITE + path}, 1, 1, ${state}, ${reason}, ${state === 'queued' ? null : sql`now()`})`
  }
}

test('the series adds stored samples to what is happening now, and counts nothing twice', async () => {
  const { context, call } = await testApi()
  const { sql } = context
  await sql`insert into seeds (url) values (${SITE})`
  await addUrls(context, [
    ['', 'indexed', 'ok'],
    ['a', 'gone', 'not-found'],
    ['b', 'queued', 'queued'],
  ])
  await sql`
    insert into searches (at, query, visitor, on_page, hits, showable, took_ms)
    select now(), 'x', 1, true, 1, true, ms from unnest(array[1, 3]) as ms`
  await sql`insert into overview_samples values (date_trunc('minute', now()) - interval '3 hours', 500, 0, 0, 7, 900, 0)`
  const series = async (minutes) =>
    (await call('GET', `/api/v1/overview/series?minutes=${minutes}`)).json().points

  for (const _ of ['before any sample', 'after one', 'after two']) {
    const hour = await series(60)
    expect(hour).toHaveLength(60)
    expect([sum(hour, 'fetches'), sum(hour, 'searches'), sum(hour, 'meanSearchMs')]).toEqual([2, 2, 2])
    expect(hour.at(-1)).toMatchObject({ queued: 1, documents: 0 })
    await recordSamples(context)
  }
  const day = await series(1440)
  expect(sum(day, 'fetches')).toBe(502)
  expect(day.find(({ fetches }) => fetches === 500)).toMatchObject({ documents: 7, indexBytes: 900 })
})

test('what is failing is grouped by cause, without what sites ask to have skipped or what is paused', async () => {
  const { context, call } = await testApi()
  const { sql } = context
  const problems = async () => (await call('GET', '/api/v1/overview/problems')).json().crawl
  expect(await problems()).toEqual([])
  await sql`insert into seeds (url) values (${SITE})`
  await sql`insert into hosts (id, name, due_at, failures, problem) values (1, 'site.invalid', now(), 2, 'dns')`
  await addUrls(context, [
    ['', 'skipped', 'robots'],
    ['a', 'failed', 'timeout'],
    ['b', 'failed', 'timeout'],
    ['c', 'skipped', 'needs-browser'],
    ['d', 'skipped', 'noindex'],
  ])
  const examples = [{ name: SITE, seedId: 1 }]
  expect(await problems()).toEqual([
    { of: 'hosts', reason: 'dns', count: 1, examples: [{ name: 'site.invalid', seedId: null }] },
    { of: 'seeds', reason: 'robots', count: 1, examples },
    { of: 'pages', reason: 'timeout', count: 2, examples },
    { of: 'pages', reason: 'needs-browser', count: 1, examples },
  ])
  await sql`update frontier set state = 'failed', reason = 'timeout' where url = ${SITE}`
  expect((await problems()).filter(({ reason }) => reason === 'timeout')).toMatchObject([
    { of: 'seeds', count: 1 },
    { of: 'pages', count: 2 },
  ])
  await sql`update seeds set paused = true`
  expect(await problems()).toHaveLength(1)
})

test('audit entries are kept for as many days as the settings say', async () => {
  const context = await testContext()
  await context.sql`
    insert into audit_log (at, actor, method, path, detail)
    select now() - make_interval(days => age), age, 'POST', '/', '' from unnest(array[9, 11]) as age`
  await updateSettings(context, { auditLogDays: 10 })
  await expireRecords(context)
  expect(await context.prisma.auditEntry.findMany()).toMatchObject([{ actor: '9' }])
})
