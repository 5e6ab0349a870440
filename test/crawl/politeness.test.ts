import type { RequestListener } from 'node:http'
import { beforeAll, describe, expect, test } from 'vitest'
import { type Pages, serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'
import { answer, crawlRig, page, type Rig, redirect, shortestGap, watchedSite } from './rig.ts'

let rig: Rig
beforeAll(async () => {
  rig = await crawlRig()
})

describe('robots rules', () => {
  test("the group that names Lanshan is obeyed, and a forbidden page's reason quotes the rule", async () => {
    const site = await serveSite({
      '/robots.txt': 'User-agent: *\nDisallow: /\n\nUser-agent: lanshan\nDisallow: /private',
      '/': page(['private/a', 'open']),
      '/open': page(),
    })
    await rig.crawl(site)
    expect(site.requests.toSorted()).toEqual(['/', '/open', '/robots.txt', '/sitemap.xml'])
    expect(await rig.inspect(site, '/private/a')).toMatchObject({
      reason: 'robots',
      detail: expect.stringContaining('Disallow: /private'),
    })
  })

  test.each([404, 403])('after a robots.txt that answers %i everything may be fetched', async (status) => {
    const site = await serveSite({ '/robots.txt': answer(status), '/': page() })
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/'])
  })

  test('a robots.txt that redirects is followed', async () => {
    const site = await serveSite({
      '/robots.txt': redirect('/rules.txt'),
      '/rules.txt': 'User-agent: *\nDisallow: /a',
      '/': page(['a']),
    })
    await rig.crawl(site)
    expect((await rig.inspect(site, '/a')).reason).toBe('robots')
  })

  test('while robots.txt answers 500 nothing is fetched and pages stay; then the crawl goes on', async () => {
    const pages: Pages = { '/': page(['a']), '/a': page() }
    const site = await serveSite(pages)
    const id = await rig.crawl(site)
    Object.assign(pages, { '/robots.txt': answer(500), '/': page(['a', 'b']), '/b': page() })
    site.requests.length = 0
    await rig.api('POST', `/seeds/${id}/recrawl`)
    await until(() => site.requests.length >= 2)
    expect(new Set(site.requests)).toEqual(new Set(['/robots.txt']))
    expect(await rig.paths(site)).toEqual(['/', '/a'])
    expect(await rig.api('GET', `/seeds/${id}`)).toMatchObject({
      activity: 'failing',
      problem: { reason: 'robots-unavailable' },
    })
    delete pages['/robots.txt']
    await until(async () => (await rig.paths(site)).includes('/b'))
  })

  test('noindex and nofollow count in a meta tag, in a header and on a link', async () => {
    const meta = (content: string) => ({ head: `<meta name=robots content="${content}">` })
    const site = await serveSite({
      '/': `${page(['meta-noindex', 'meta-nofollow', 'header'])}<a rel=nofollow href=never1>x</a>`,
      '/meta-noindex': page(['followed'], meta('NOINDEX')),
      '/meta-nofollow': page(['never2'], meta('nofollow')),
      '/header': answer(200, { 'x-robots-tag': 'none' }, page(['never3'])),
      '/followed': page(),
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', '/followed', '/meta-nofollow'])
    expect(site.requests.filter((path) => path.includes('never'))).toEqual([])
    expect((await rig.inspect(site, '/header')).reason).toBe('noindex')
  })
})

// A loaded machine only lengthens pauses, so these lower bounds cannot fail by chance.
describe('pace', () => {
  const three = () => ({ '/': page(['a', 'b']), '/a': page(), '/b': page() })

  test("a seed's delay lies between all requests, also across turns and with a second seed", async () => {
    const site = await watchedSite(three())
    const id = await rig.crawl(site, { delayMs: 100 })
    await rig.crawl(site, { url: `${site.url}a` })
    await rig.recrawl(site, id)
    expect(site.log.length).toBeGreaterThan(8)
    expect(shortestGap(site.log)).toBeGreaterThanOrEqual(100)
  })

  test("Crawl-delay wins over the operator's wish for speed", async () => {
    const site = await watchedSite({ ...three(), '/robots.txt': 'User-agent: *\nCrawl-delay: 0.2' })
    await rig.crawl(site, { delayMs: 0, connections: 8 })
    expect(await rig.paths(site)).toHaveLength(3)
    expect(shortestGap(site.log)).toBeGreaterThanOrEqual(200)
  })

  test.each([429, 503])(
    'Retry-After with a %i holds the whole host, and the page is tried again',
    async (status) => {
      const pages: Pages = three()
      pages['/a'] = (request, response) => {
        pages['/a'] = page()
        answer(status, { 'retry-after': '1' })(request, response)
      }
      const site = await watchedSite(pages)
      await rig.crawl(site, { connections: 1 })
      const refused = site.log.findIndex(({ path }) => path === '/a')
      expect(shortestGap(site.log.slice(refused, refused + 2))).toBeGreaterThanOrEqual(1000)
      expect(await rig.paths(site)).toHaveLength(3)
    },
  )

  test('loopback gets several connections', async () => {
    const waiting: (() => void)[] = []
    const together: RequestListener = (request, response) => {
      waiting.push(() => answer(200, {}, page())(request, response))
      if (waiting.length === 3) for (const respond of waiting) respond()
    }
    const site = await serveSite({
      '/': page(['a', 'b', 'c']),
      '/a': together,
      '/b': together,
      '/c': together,
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toHaveLength(4)
  })

  test('220 hosts are crawled at once, and while they all hang another is not held up', async () => {
    const waiting: (() => void)[] = []
    const hang: RequestListener = (request, response) =>
      waiting.push(() => answer(200, {}, page())(request, response))
    const slow = await Promise.all(Array.from({ length: 220 }, () => serveSite({ '/': hang })))
    await rig.call('POST', '/api/v1/seeds/import', slow.map(({ url }) => url).join('\n'))
    await until(() => waiting.length >= slow.length)
    const quick = await serveSite(three())
    await rig.crawl(quick)
    expect(await rig.paths(quick)).toHaveLength(3)
    for (const respond of waiting) respond()
    await rig.idle()
    expect(await rig.paths(slow[0])).toEqual(['/'])
  })

  test('a deep page that many link to goes before shallower ones', async () => {
    const names = Array.from({ length: 100 }, (_, at) => `p${at}`)
    const site = await serveSite({
      '/': page(['list']),
      '/list': page(names),
      ...Object.fromEntries(names.map((name) => [`/${name}`, page(['popular'])])),
    })
    await rig.crawl(site, { delayMs: 20 })
    expect(site.requests).toContain('/popular')
    expect(site.requests.at(-1)).not.toBe('/popular')
  })

  test('shallow pages go first, and plain addresses before queries', async () => {
    const site = await serveSite({ '/': page(['q?x=1', 'a']), '/q': page(), '/a': page(['b']), '/b': page() })
    await rig.crawl(site, { connections: 1 })
    expect(site.requests.filter((path) => !path.includes('.'))).toEqual(['/', '/a', '/q?x=1', '/b'])
  })
})

describe('what a site is told, and what is kept from it', () => {
  test("the user agent names Lanshan and the operator's contact", async () => {
    await rig.api('PATCH', '/settings', { crawlerContact: 'webmaster@example.org' })
    const site = await watchedSite({ '/': page() })
    await rig.crawl(site)
    for (const { headers } of site.log)
      expect(headers['user-agent']).toMatch(/Lanshan\/[\d.]+; \+webmaster@example\.org/)
  })

  test('credentials need confirming, go to their own host only, and are never shown', async () => {
    const other = await watchedSite({ '/': page(['x']), '/x': page() })
    await rig.crawl(other)
    const site = await watchedSite({ '/': page(['go']), '/go': redirect(`${other.url}y`) })
    const secret = { basicAuth: { username: 'u', password: 'p' }, headers: { 'X-Key': 'opensesame' } }
    await expect(rig.crawl(site, secret)).rejects.toThrow(/^422.*confirmPublic/)
    const id = await rig.crawl(site, { ...secret, confirmPublic: true })
    await until(() => other.requests.includes('/y'))
    for (const { headers } of site.log)
      expect(headers).toMatchObject({ authorization: 'Basic dTpw', 'x-key': 'opensesame' })
    expect(JSON.stringify([other.log, await rig.api('GET', `/seeds/${id}`)])).not.toMatch(/dTpw|opensesame/)
  })

  test('no link, redirect or sitemap leads to a private address that is not a seed', async () => {
    const inner = await serveSite({})
    const site = await serveSite({
      '/robots.txt': `Sitemap: ${inner.url}map.xml`,
      '/': page([`${inner.url}linked`, 'go']),
      '/go': redirect(`${inner.url}redirected`),
    })
    await rig.crawl(site, { scope: 'outward' })
    await rig.settled(inner)
    expect(inner.requests).toEqual([])
    for (const path of ['/linked', '/redirected', '/map.xml'])
      expect((await rig.inspect(inner, path)).reason).toBe('private-address')
  })

  test("a stranger's link does not open the rest of a private host of which one folder is a seed", async () => {
    const inner = await serveSite({ '/docs/': page(), '/admin': page() })
    await rig.crawl(inner, { url: `${inner.url}docs/` })
    await rig.crawl(await serveSite({ '/': page([`${inner.url}admin`]) }), { scope: 'outward' })
    await rig.settled(inner)
    expect(inner.requests).not.toContain('/admin')
    expect(await rig.paths(inner)).toEqual(['/docs/'])
  })
})
