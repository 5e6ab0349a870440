import { beforeAll, describe, expect, test } from 'vitest'
import { type Pages, serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'
import { crawlRig, page, type Rig, redirect } from './rig.ts'

let rig: Rig
beforeAll(async () => {
  rig = await crawlRig()
})

const university = (): Pages => ({
  '/': page(['news/', 'docs/', 'missing']),
  '/news/': page(['1', '/']),
  '/news/1': page(),
  '/docs/': page(['a', 'b?print=1', '/']),
  '/docs/a': page(),
  '/docs/b': page(),
})
const DOCS = ['/docs/', '/docs/a', '/docs/b?print=1']
const ALL = ['/', ...DOCS, '/news/', '/news/1']

async function edit(site: { url: string }, id: number, patch: object): Promise<string[]> {
  await rig.api('PATCH', `/seeds/${id}`, patch)
  await rig.settled(site)
  return rig.paths(site)
}

describe('adding', () => {
  test('an address typed without a scheme is crawled, shows its progress, and is added only once', async () => {
    const site = await serveSite(university())
    const post = (url: string) => rig.call('POST', '/api/v1/seeds', { url })
    const first = await post(` ${site.url.slice('http://'.length, -1)} `)
    expect([first.statusCode, first.json().url]).toEqual([201, site.url])
    await rig.settled(site)
    const second = await post(site.url)
    expect(second.statusCode).toBe(200)
    expect(second.json()).toMatchObject({
      id: first.json().id,
      activity: 'idle',
      progress: { indexed: 6, queued: 0, failed: 1 },
      causes: [{ reason: 'not-found', count: 1 }],
    })
    const found = await rig.api('GET', `/seeds?q=${new URL(site.url).host}/`)
    expect(found).toMatchObject({ total: 1, items: [{ url: site.url }] })
  })

  test.each([
    [{ url: 'ftp://127.0.0.1/' }, /not an http or https address/],
    [{ url: 'hello' }, /not a web address/],
    [{ schedule: 'daily' }, /cron/],
    [{ excludes: ['x'] }, /excludes/],
    [{ headers: { Host: 'x' }, confirmPublic: true }, /headers/],
  ])('%o is refused with its cause', async (settings, cause) => {
    const site = await serveSite({})
    await expect(rig.crawl(site, settings)).rejects.toThrow(cause)
    expect((await rig.api('GET', `/seeds?q=${site.url}`)).total).toBe(0)
  })

  test('a CSV file adds its good rows and names the bad ones', async () => {
    const [a, b] = [await serveSite({ '/': page() }), await serveSite({ '/': page() })]
    await rig.crawl(a)
    const file = `\ufeff名称,网址\r\n甲,${a.url}\r\n乙,待定\r\n丙,${b.url}\r\n`
    expect((await rig.call('POST', '/api/v1/seeds/import', file)).json()).toMatchObject({
      added: 1,
      existing: 1,
      rejected: [{ line: 3 }],
    })
    await rig.settled(b)
    expect(await rig.paths(b)).toEqual(['/'])
  })

  test('a start page that cannot be indexed is reported as the problem', async () => {
    const id = await rig.crawl(await serveSite({}))
    expect(await rig.api('GET', `/seeds/${id}`)).toMatchObject({
      activity: 'failing',
      problem: { reason: 'not-found' },
    })
  })
})

describe('scope', () => {
  test('a folder is widened to its host and narrowed again', async () => {
    const site = await serveSite(university())
    const id = await rig.crawl(site, { url: `${site.url}docs/` })
    expect(await rig.paths(site)).toEqual(DOCS)
    expect((await rig.inspect(site, '/news/')).reason).toBe('out-of-scope')
    expect((await rig.inspect(site, '/docs/z')).reason).toBe('undiscovered')
    expect(await edit(site, id, { scope: 'host' })).toEqual(ALL)
    expect(await edit(site, id, { scope: 'path' })).toEqual(DOCS)
  })

  test('patterns take pages out and let them back', async () => {
    const site = await serveSite(university())
    const id = await rig.crawl(site)
    expect(await edit(site, id, { exclude: ['/news/', '?print=*'] })).toEqual(['/', '/docs/', '/docs/a'])
    expect((await rig.inspect(site, '/news/1')).reason).toBe('excluded')
    expect(await edit(site, id, { exclude: [], include: ['/news/'] })).toEqual(['/', '/news/', '/news/1'])
  })

  test('the page limit keeps the shallowest pages, when it is raised and lowered too', async () => {
    const site = await serveSite({ ...university(), '/': page(['news/', 'docs/']) })
    const id = await rig.crawl(site, { pageLimit: 3 })
    expect(await rig.paths(site)).toEqual(['/', '/docs/', '/news/'])
    expect((await rig.inspect(site, '/docs/a')).reason).toBe('page-limit')
    expect(await edit(site, id, { pageLimit: 100 })).toEqual(ALL)
    expect(await edit(site, id, { pageLimit: 1 })).toEqual(['/'])
  })

  test('a preview marks the links that a scope would take and counts the pages that it would drop', async () => {
    const site = await serveSite({ ...university(), '/start': redirect('/docs/') })
    const preview = await rig.api('POST', '/seeds/preview', { url: `${site.url}start`, exclude: ['print'] })
    expect(preview.links.map(({ inScope }: { inScope: boolean }) => inScope)).toEqual([true, false, false])
    expect(await rig.paths(site)).toEqual([])
    const seedId = await rig.crawl(site)
    expect(
      await rig.api('POST', '/seeds/preview', { url: site.url, exclude: ['news'], seedId }),
    ).toMatchObject({ keeps: 4, drops: 2 })
    expect((await rig.api('POST', '/seeds/preview', { url: `${site.url}missing` })).problem).toContain('404')
  })

  test("a removed seed's pages go, unless another seed covers them", async () => {
    const site = await serveSite(university())
    const whole = await rig.crawl(site)
    const news = await rig.crawl(site, { url: `${site.url}news/` })
    const docs = await rig.crawl(site, { url: `${site.url}docs/` })
    for (const [id, left] of [
      [news, ALL],
      [whole, DOCS],
      [docs, []],
    ] as const) {
      await rig.api('DELETE', `/seeds/${id}`)
      await rig.settled(site)
      expect(await rig.paths(site)).toEqual(left)
    }
    await expect(rig.api('GET', `/seeds/${docs}`)).rejects.toThrow(/^404/)
  })
})

test('a seed paused in mid-crawl stops, and goes on where it was when resumed', async () => {
  const names = Array.from({ length: 40 }, (_, at) => `p${at}`)
  const pages: Pages = { '/': page(names) }
  for (const name of names) pages[`/${name}`] = page()
  const site = await serveSite(pages)
  const { id } = await rig.api('POST', '/seeds', { url: site.url, delayMs: 200 })
  await until(() => site.requests.length > 3)
  expect(await rig.api('PATCH', `/seeds/${id}`, { paused: true })).toMatchObject({ activity: 'paused' })
  await rig.settled(site)
  const [waiting] = (await rig.api('GET', `/seeds/${id}/urls?state=queued`)).items
  expect((await rig.inspect(site, new URL(waiting.url).pathname)).reason).toBe('paused')
  expect(await edit(site, id, { paused: false, delayMs: 0 })).toHaveLength(41)
  expect(new Set(site.requests).size).toBe(site.requests.length)
})

describe('one URL', () => {
  test('is explained with its history, text, keywords and links', async () => {
    const site = await serveSite({
      ...university(),
      '/docs/a': page(['/news/'], { text: '图书馆的开放时间。' }),
    })
    const seedId = await rig.crawl(site)
    expect(await rig.inspect(site, '/docs/a#top')).toMatchObject({
      ...{ url: `${site.url}docs/a`, state: 'indexed', reason: 'ok', seedId, depth: 2, status: 200 },
      nextVisitAt: expect.any(String),
      history: [{ status: 200 }],
      page: { lang: 'zh', keywords: expect.arrayContaining(['图书馆']) },
      linksIn: { items: [{ url: `${site.url}docs/` }] },
      linksOut: { items: [{ url: `${site.url}news/` }] },
    })
  })

  test('is fetched now although nothing links to it, but not outside every scope', async () => {
    const site = await serveSite({ '/docs/': page(), '/docs/new': page() })
    await rig.crawl(site, { url: `${site.url}docs/` })
    await rig.api('POST', '/inspect/fetch', { url: `${site.url}docs/new` })
    await rig.settled(site)
    expect(await rig.paths(site)).toEqual(['/docs/', '/docs/new'])
    await expect(rig.api('POST', '/inspect/fetch', { url: site.url })).rejects.toThrow(
      '409 No seed covers it.',
    )
  })

  test('stays blocked through a recrawl and a new seed, until the block is lifted', async () => {
    const site = await serveSite(university())
    const url = `${site.url}docs/a`
    const id = await rig.crawl(site)
    await rig.api('POST', '/blocks', { url })
    site.requests.length = 0
    await rig.recrawl(site, id)
    await rig.api('DELETE', `/seeds/${id}`)
    await rig.crawl(site)
    expect(site.requests).not.toContain('/docs/a')
    expect(await rig.inspect(site, '/docs/a')).toMatchObject({ reason: 'blocked', page: null })
    expect((await rig.api('GET', '/blocks')).items).toEqual([{ url }])
    await rig.api('DELETE', `/blocks?url=${url}`)
    await rig.settled(site)
    expect(await rig.paths(site)).toEqual(ALL)
  })
})

test('a crawled page is removed by its address as a browser shows it', async () => {
  const site = await serveSite({ '/': page(['a']), '/a': page() })
  await rig.crawl(site)
  await rig.api('DELETE', `/documents?url=${encodeURIComponent(`${site.url}a?utm_source=mail#top`)}`)
  expect(await rig.paths(site)).toEqual(['/'])
})
