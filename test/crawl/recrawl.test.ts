import type { RequestListener } from 'node:http'
import { beforeAll, describe, expect, test } from 'vitest'
import { type Pages, serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'
import { answer, crawlRig, page, type Rig, redirect, sitemap, watchedSite } from './rig.ts'

let rig: Rig
beforeAll(async () => {
  rig = await crawlRig({ LANSHAN_FETCH_TIMEOUT: '2' })
})

type Site = { url: string }

/** Moves a site's clock on, by making all that we know of it older. */
async function letPass(site: Site, span: string): Promise<void> {
  const { sql } = rig
  await sql`UPDATE robots_files SET fetched_at = fetched_at - ${span}::interval WHERE origin || '/' = ${site.url}`
  await sql`
    UPDATE frontier SET due_at = due_at - ${span}::interval, fetched_at = fetched_at - ${span}::interval
    WHERE starts_with(url, ${site.url})`
  await sql`UPDATE hosts SET due_at = due_at - ${span}::interval WHERE name = ${new URL(site.url).host}`
  await rig.settled(site)
}

const versionOf = async (site: Site, path: string) =>
  (await rig.sql`SELECT xmin::text FROM pages WHERE url = ${site.url + path.slice(1)}`)[0].xmin

describe('revisits', () => {
  test('are conditional, and only a page that changed is stored again', async () => {
    const body = page()
    const tagged: RequestListener = (request, response) =>
      (request.headers['if-none-match'] === '"1"'
        ? answer(304)
        : answer(200, { etag: '"1"', 'last-modified': 'Mon, 01 Jan 2024 00:00:00 GMT' }, body))(
        request,
        response,
      )
    const pages: Pages = {
      '/': page(['tagged', 'same', 'edited']),
      '/tagged': tagged,
      '/same': page(),
      '/edited': page(),
    }
    const site = await watchedSite(pages)
    const id = await rig.crawl(site)
    const versions = () => Promise.all(['/tagged', '/same'].map((path) => versionOf(site, path)))
    const before = await versions()
    pages['/edited'] = page([], { text: 'Rewritten.' })
    await rig.recrawl(site, id)
    expect(site.log.findLast(({ path }) => path === '/tagged')?.headers['if-modified-since']).toContain(
      '2024',
    )
    expect((await rig.inspect(site, '/tagged')).history).toMatchObject([{ status: 304 }, { status: 200 }])
    expect(await versions()).toEqual(before)
    expect((await rig.inspect(site, '/edited')).page.text).toBe('Rewritten.')
  })

  test('come sooner for a page that changes than for one that does not', async () => {
    const site = await serveSite({
      '/': page(['busy', 'calm']),
      '/busy': (request, response) => answer(200, {}, page())(request, response),
      '/calm': page(),
    })
    await rig.crawl(site)
    for (let round = 0; round < 2; round++) await letPass(site, '4 days')
    const wait = async (path: string) => Date.parse((await rig.inspect(site, path)).nextVisitAt) - Date.now()
    expect(await wait('/calm')).toBeGreaterThan(2 * (await wait('/busy')))
  })

  test("follow a sitemap's lastmod, and leave its other pages alone", async () => {
    const old = answer(200, { 'last-modified': 'Mon, 01 Jan 2024 00:00:00 GMT' }, page())
    const pages: Pages = {
      '/': page(),
      '/a': old,
      '/b': answer(200, { 'last-modified': 'Mon, 01 Jan 2024 00:00:00 GMT' }, page()),
    }
    const site = await serveSite(pages)
    const listing = (lastmod: string) => sitemap([`${site.url}a`, lastmod], [`${site.url}b`, '2024-01-01'])
    pages['/sitemap.xml'] = listing('2024-01-01')
    await rig.crawl(site)
    pages['/a'] = page([], { text: 'Rewritten.' })
    pages['/sitemap.xml'] = listing(new Date(Date.now() - 3_600_000).toISOString())
    await letPass(site, '25 hours')
    expect((await rig.inspect(site, '/a')).page.text).toBe('Rewritten.')
    expect(site.requests.filter((path) => path === '/b')).toHaveLength(1)
  })

  test("come when a seed's schedule says", async () => {
    const pages: Pages = { '/': page() }
    const site = await serveSite(pages)
    const id = await rig.crawl(site, { schedule: '0 3 29 2 *' })
    const { nextRunAt } = await rig.api('GET', `/seeds/${id}`)
    expect(new Date(nextRunAt).getHours()).toBe(3)
    pages['/'] = page([], { text: 'Rewritten.' })
    await rig.sql`UPDATE seeds SET next_run_at = now() WHERE id = ${id}`
    await until(async () => (await rig.inspect(site, '/')).page.text === 'Rewritten.')
    expect((await rig.api('GET', `/seeds/${id}`)).nextRunAt).toBe(nextRunAt)
  })
})

describe('a page leaves the index', () => {
  test('for the page that it now redirects to, also if only for the time being', async () => {
    const pages: Pages = { '/': page(['a']), '/a': page() }
    const site = await serveSite(pages)
    const id = await rig.crawl(site)
    Object.assign(pages, { '/a': redirect('/moved'), '/moved': pages['/a'] })
    await rig.recrawl(site, id)
    expect(await rig.paths(site)).toEqual(['/', '/moved'])
  })

  test('when it is gone from the site, its links and its sitemap', async () => {
    const pages: Pages = { '/': page(['a']), '/a': page() }
    const site = await serveSite(pages)
    pages['/sitemap.xml'] = sitemap(`${site.url}a`)
    await rig.crawl(site)
    delete pages['/a']
    Object.assign(pages, { '/': page(), '/sitemap.xml': sitemap(site.url) })
    await letPass(site, '31 days')
    expect(await rig.paths(site)).toEqual(['/'])
    expect(await rig.inspect(site, '/a')).toMatchObject({
      indexed: false,
      state: 'gone',
      reason: 'not-found',
    })
  })

  test('when it answers 410 or 403, apologises or is newly forbidden, and comes back when that ends', async () => {
    const names = ['410', '403', 'sorry', 'noindex', 'disallowed']
    const healthy = {
      '/': page(names),
      '/robots.txt': '',
      ...Object.fromEntries(names.map((name) => [`/${name}`, page()])),
    }
    const pages: Pages = { ...healthy }
    const site = await serveSite(pages)
    const id = await rig.crawl(site)
    Object.assign(pages, {
      '/410': answer(410),
      '/403': answer(403),
      '/sorry': '<title>提示</title><p>对不起，您访问的页面不存在！',
      '/noindex': page([], { head: '<meta name=robots content=noindex>' }),
      '/robots.txt': 'User-agent: *\nDisallow: /disallowed',
    })
    await rig.recrawl(site, id)
    expect(await rig.paths(site)).toEqual(['/'])
    const reasons = await Promise.all(names.map(async (name) => (await rig.inspect(site, `/${name}`)).reason))
    expect(reasons).toEqual(['not-found', 'forbidden', 'soft-404', 'noindex', 'robots'])
    Object.assign(pages, healthy)
    await rig.recrawl(site, id)
    expect(await rig.paths(site)).toHaveLength(6)
  })

  test('as soon as robots.txt is seen to forbid it, though its own visit is far off', async () => {
    const old = answer(200, { 'last-modified': 'Mon, 01 Jan 2024 00:00:00 GMT' }, page())
    const pages: Pages = { '/': page(['a']), '/a': old }
    const site = await serveSite(pages)
    await rig.crawl(site)
    pages['/robots.txt'] = 'User-agent: *\nDisallow: /a'
    await letPass(site, '25 hours')
    expect(await rig.paths(site)).toEqual(['/'])
  })
})

describe('no page leaves the index', () => {
  const failures: [string, string, (pages: Pages) => Pages][] = [
    ['the hub times out', 'timeout', () => ({ '/': () => {} })],
    [
      'every page answers 503',
      'server-error',
      () => ({ '/': answer(503), '/a': answer(503), '/b': answer(503) }),
    ],
    [
      'every page redirects to a notice that answers 503',
      'server-error',
      () => ({
        '/': redirect('/down'),
        '/a': redirect('/down'),
        '/b': redirect('/down'),
        '/down': answer(503),
      }),
    ],
    [
      'every page says with status 200 that the site is down',
      'server-error',
      () =>
        Object.fromEntries(
          ['/', '/a', '/b'].map((path) => [path, page([], { text: '网站维护中，请稍后访问' })]),
        ),
    ],
    [
      'every page is blank, with status 200',
      'unread',
      () => ({ '/': '', '/a': '<html><body></body></html>', '/b': '\n' }),
    ],
    [
      'the hub drops its connection half-way',
      'connection',
      () => ({
        '/': (request, response) =>
          response
            .writeHead(200, { 'content-type': 'text/html', 'content-length': 999 })
            .write('<p>Half', () => request.socket.destroy()),
      }),
    ],
  ]

  test.each(failures)('when on a recrawl %s', async (_, reason, broken) => {
    const healthy = { '/': page(['a', 'b'], { text: 'The hub.' }), '/a': page(), '/b': page() }
    const pages: Pages = { ...healthy }
    const site = await serveSite(pages)
    const id = await rig.crawl(site)
    Object.assign(pages, broken(pages))
    await rig.api('POST', `/seeds/${id}/recrawl`)
    await until(async () => (await rig.inspect(site, '/')).reason === reason)
    expect(await rig.paths(site)).toEqual(['/', '/a', '/b'])
    expect(await rig.inspect(site, '/')).toMatchObject({
      page: { text: expect.stringContaining('The hub.') },
      linksOut: { total: 2 },
    })
    Object.assign(pages, healthy)
    await until(async () => (await rig.inspect(site, '/')).reason === 'ok')
  })

  test('when the server is switched off', async () => {
    const site = await serveSite({ '/': page(['a']), '/a': page() })
    const id = await rig.crawl(site)
    await site.close()
    await rig.api('POST', `/seeds/${id}/recrawl`)
    await until(async () => (await rig.api('GET', `/seeds/${id}`)).problem?.reason === 'connection')
    expect(await rig.paths(site)).toEqual(['/', '/a'])
  })
})

test('a page that stays blank leaves the index', async () => {
  const pages: Pages = { '/': page(['a']), '/a': page() }
  const site = await serveSite(pages)
  const id = await rig.crawl(site)
  pages['/a'] = ''
  await rig.recrawl(site, id)
  expect(await rig.paths(site)).toEqual(['/', '/a'])
  for (let day = 0; day < 6; day++) await letPass(site, '1 day')
  expect(await rig.inspect(site, '/a')).toMatchObject({ reason: 'empty' })
  expect(await rig.paths(site)).toEqual(['/'])
})

test('dead links are listed with the pages that hold them, until they are mended', async () => {
  const pages: Pages = { '/': page(['a', 'dead']), '/a': `${page()}<a href=dead>招生简章</a>` }
  const site = await serveSite(pages)
  const id = await rig.crawl(site)
  expect((await rig.api('GET', '/dead-links')).items).toContainEqual({ seedId: id, site: site.url, count: 1 })
  expect((await rig.api('GET', `/dead-links/${id}`)).items).toMatchObject([
    {
      url: `${site.url}dead`,
      status: 404,
      linkedFrom: { total: 2, items: [{ url: site.url }, { url: `${site.url}a`, text: '招生简章' }] },
    },
  ])
  Object.assign(pages, { '/': page(['a']), '/a': page() })
  await rig.recrawl(site, id)
  expect(await rig.api('GET', `/dead-links/${id}`)).toMatchObject({ items: [], total: 0 })
})
