import { randomUUID } from 'node:crypto'
import { gzipSync } from 'node:zlib'
import { beforeAll, describe, expect, test } from 'vitest'
import { type Pages, serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'
import { answer, crawlRig, everyPath, page, type Rig, redirect, sitemap } from './rig.ts'

let rig: Rig
beforeAll(async () => {
  rig = await crawlRig()
})

/** 洪 and 水 in GBK, in an otherwise ASCII page. */
const gbk = (html: string) =>
  Buffer.from(html.replaceAll('洪', '\xba\xe9').replaceAll('水', '\xcb\xae'), 'latin1')

describe('charsets and links', () => {
  test('GBK is read whether a header with a capital C or only a meta tag declares it', async () => {
    const site = await serveSite({
      '/': answer(
        200,
        { 'content-type': 'text/html; Charset=gb2312' },
        gbk('<title>洪水</title><p>水水<a href="meta">x</a>'),
      ),
      '/meta': answer(200, {}, gbk('<meta charset="gbk"><title>水洪</title><p>洪洪')),
    })
    await rig.crawl(site)
    expect((await rig.inspect(site, '/')).page).toMatchObject({
      title: '洪水',
      text: expect.stringContaining('水水'),
    })
    expect((await rig.inspect(site, '/meta')).page).toMatchObject({ title: '水洪', text: '洪洪' })
  })

  test("a query is requested in its page's encoding, and a path in UTF-8", async () => {
    const site = await serveSite({
      '/': answer(200, {}, gbk(page(['list?name=洪', '洪'], { head: '<meta charset=gbk>' }))),
    })
    await rig.crawl(site)
    expect(site.requests).toEqual(expect.arrayContaining(['/list?name=%BA%E9', '/%E6%B4%AA']))
  })

  test('escaped slashes are requested byte for byte, and a trailing slash makes another page', async () => {
    const paths = ['/AC%252FDC', '/a%2Fb', '/x', '/x/']
    const site = await serveSite({
      '/': page(paths),
      ...Object.fromEntries(paths.map((path) => [path, page()])),
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', ...paths])
  })

  test('pager links that append &amp;p= to their own address stay finite', async () => {
    const list = (url: string) =>
      page([1, 2].map((p) => `${url.replace(/&?p=\d/, '').replace(/^[^?]*\??/, '?')}&amp;p=${p}`))
    const site = await serveSite(everyPath({}, list))
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', '/?p=1', '/?p=2'])
  })

  test('links are resolved against <base>, and frames are followed', async () => {
    const site = await serveSite({
      '/': '<frameset><frame src="forum/topic/7/"></frameset>',
      '/forum/topic/7/': page(['topic/8/'], { head: '<base href="/forum/">' }),
      '/forum/topic/8/': page(),
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/forum/topic/7/', '/forum/topic/8/'])
  })

  test('session ids and tracking parameters give one page, under an address that works', async () => {
    const links = () =>
      ['/', '/a'].flatMap((path) => [
        `${path};jsessionid=${randomUUID()}.node1`,
        `${path}?utm_source=${randomUUID()}`,
      ])
    const site = await serveSite(everyPath({}, () => page(links())))
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', '/a'])
  })

  test('links to pictures and archives cost no request', async () => {
    const site = await serveSite({ '/': page(['a.png', 'b.zip', 'mailto:a@example.org']) })
    await rig.crawl(site)
    expect(site.requests.toSorted()).toEqual(['/', '/robots.txt', '/sitemap.xml'])
    expect((await rig.inspect(site, '/a.png')).reason).toBe('unsupported')
  })
})

describe('redirects and duplicates', () => {
  test('the scope follows a seed to its www twin', async () => {
    const pages: Pages = { '/a': page() }
    const server = await serveSite(pages)
    const [bare, twin] = ['localhost', 'www.localhost'].map((name) => ({
      url: server.url.replace('127.0.0.1', name),
    }))
    pages['/'] = (request, response) =>
      (request.headers.host?.startsWith('www.') ? answer(200, {}, page(['a'])) : redirect(twin.url))(
        request,
        response,
      )
    await rig.crawl(bare)
    await rig.settled(twin)
    expect(await rig.paths(twin)).toEqual(['/', '/a'])
  })

  test('the scope follows a seed to another folder', async () => {
    const site = await serveSite({
      '/old/': redirect('/new/'),
      '/new/': page(['a', '/other']),
      '/new/a': page(),
      '/other': page(),
    })
    await rig.crawl(site, { url: `${site.url}old/` })
    expect(await rig.paths(site)).toEqual(['/new/', '/new/a'])
  })

  test('the scope comes back when the seed no longer redirects', async () => {
    const start = page(['a'])
    const pages: Pages = {
      '/docs/': start,
      '/docs/a': page(),
      '/login.html': page(['shop']),
      '/shop': page(),
    }
    const site = await serveSite(pages)
    const id = await rig.crawl({ url: `${site.url}docs/` })
    pages['/docs/'] = redirect('/login.html')
    await rig.recrawl(site, id)
    expect(await rig.paths(site)).toContain('/shop')
    pages['/docs/'] = start
    await rig.recrawl(site, id)
    expect(await rig.paths(site)).toEqual(['/docs/', '/docs/a'])
  })

  test('links to https on a site that has none do not stop its crawl', async () => {
    const pages: Pages = { '/a': page(['b']), '/b': page(['c']), '/c': page() }
    const site = await serveSite(pages)
    const secure = { url: site.url.replace('http:', 'https:') }
    pages['/'] = page(['a', ...[1, 2, 3, 4].map((name) => secure.url + name)])
    const { id } = await rig.api('POST', '/seeds', { url: site.url, connections: 1 })
    await until(async () => (await rig.paths(site)).length === 4)
    expect((await rig.inspect(secure, '/1')).reason).toBe('robots-unavailable')
    expect((await rig.api('GET', `/seeds/${id}`)).problem).toBeNull()
  })

  test('a redirect to another site is recorded and not followed', async () => {
    const outside = await serveSite({ '/': page() })
    const site = await serveSite({ '/': page(['go?id=1']), '/go': redirect(outside.url, 301) })
    await rig.crawl(site)
    expect(outside.requests).toEqual([])
    expect(await rig.inspect(site, '/go?id=1')).toMatchObject({
      reason: 'redirect',
      detail: expect.stringContaining(outside.url),
    })
  })

  test('a page whose canonical address redirects back to it is indexed once', async () => {
    const site = await serveSite({
      '/': page(['a']),
      '/a': page([], { head: '<link rel=canonical href=/b>' }),
      '/b': redirect('/a'),
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', '/a'])
  })

  test('a page gives way to its canonical page, but two that name each other keep one', async () => {
    const naming = (href: string) => page([], { head: `<link rel=canonical href=${href}>` })
    const site = await serveSite({
      '/': page(['p', 'x', 'slip']),
      '/p': naming('/article'),
      '/article': page(),
      '/x': naming('/y'),
      '/y': naming('/x'),
      '/slip': naming('/'),
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', '/article', '/slip', '/x'])
    expect(await rig.inspect(site, '/p')).toMatchObject({ reason: 'canonical', target: `${site.url}article` })
  })

  test('of exact copies the shortest address is kept, and another takes over when it goes', async () => {
    const copy = page()
    const pages: Pages = {
      '/': page(['a-long-one', 'hub']),
      '/hub': page(['b']),
      '/a-long-one': copy,
      '/b': copy,
    }
    const site = await serveSite(pages)
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', '/b', '/hub'])
    delete pages['/b']
    await rig.api('POST', '/inspect/fetch', { url: `${site.url}b` })
    await rig.settled(site)
    expect(await rig.paths(site)).toEqual(['/', '/a-long-one', '/hub'])
  })

  test('a copy on another site is kept', async () => {
    const pages = { '/': page() }
    for (const site of [await serveSite(pages), await serveSite(pages)]) await rig.crawl(site)
    expect((await rig.sql`SELECT FROM pages`).count).toBe(2)
  })

  test('meta refresh is a redirect, and loops and endless chains of redirects end', async () => {
    const pages: Pages = {
      '/': page(['moved', 'ping', 'self', 'hop/0']),
      '/moved': '<meta http-equiv=refresh content="0; url=/here">',
      '/here': page(),
      '/ping': redirect('/pong'),
      '/pong': redirect('/ping'),
      '/self': redirect('/self'),
    }
    for (let hop = 0; hop < 30; hop++) pages[`/hop/${hop}`] = redirect(`/hop/${hop + 1}`)
    const site = await serveSite(pages)
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', '/here'])
    expect((await rig.inspect(site, '/self')).reason).toBe('too-many-redirects')
    expect(site.requests.filter((path) => path.startsWith('/hop/'))).toHaveLength(11)
  })

  test('a page that redirects to itself to set a cookie is read', async () => {
    const gate = answer(302, { location: '/', 'set-cookie': 'seen=1; Path=/' })
    const site = await serveSite({
      '/': (request, response) =>
        (request.headers.cookie === 'seen=1' ? answer(200, {}, page()) : gate)(request, response),
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/'])
  })
})

describe('sitemaps and feeds', () => {
  test.each([{}, { 'content-encoding': 'gzip' }])(
    'a gzipped sitemap under an index is read with the headers %o',
    async (headers) => {
      const pages: Pages = { '/': page(), '/unlinked': page(), '/robots.txt': 'Sitemap: /index.xml' }
      const site = await serveSite(pages)
      pages['/index.xml'] =
        `<sitemapindex><sitemap><loc>${site.url}sitemap.xml.gz</loc></sitemap></sitemapindex>`
      pages['/sitemap.xml.gz'] = answer(
        200,
        { 'content-type': 'application/octet-stream', ...(headers as object) },
        gzipSync(sitemap(`${site.url}unlinked`)),
      )
      await rig.crawl(site)
      expect(await rig.paths(site)).toEqual(['/', '/unlinked'])
    },
  )

  test('/sitemap.xml is tried unasked, and feeds are read whether announced or linked', async () => {
    const feed = (path: string) => `<rss><channel><item><link>${path}</link></item></channel></rss>`
    const pages: Pages = {
      '/': page(['linked.xml'], { head: '<link rel=alternate type=application/rss+xml href=/feed>' }),
      '/a': page(),
      '/b': page(),
      '/c': page(),
    }
    const site = await serveSite(pages)
    Object.assign(pages, {
      '/sitemap.xml': sitemap(`${site.url}a`),
      '/feed': feed(`${site.url}b`),
      '/linked.xml': feed(`${site.url}c`),
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(['/', '/a', '/b', '/c'])
  })

  test('a page to which a missing sitemap redirects is still indexed', async () => {
    const site = await serveSite({
      '/': page(['a']),
      '/a': page(['b']),
      '/b': page(['help']),
      '/help': page(),
      '/sitemap.xml': redirect('/help'),
    })
    await rig.crawl(site)
    expect(await rig.paths(site)).toContain('/help')
  })
})

test('pages are found through embedded files, a next link and a Refresh header', async () => {
  const site = await serveSite({
    '/': page(['refresh'], {
      head: '<link rel="next" href="next">',
      text: 'See <embed src="a.txt"> and <object data="b.txt"></object>',
    }),
    '/refresh': answer(200, { refresh: '0; url=landing' }),
    '/a.txt': 'Embedded',
    '/b.txt': 'An object',
    '/next': page(),
    '/landing': page(),
  })
  await rig.crawl(site)
  expect(await rig.paths(site)).toEqual(['/', '/a.txt', '/b.txt', '/landing', '/next'])
})

test('a Link header names a canonical page', async () => {
  const link = '</style.css>; rel=preload, </original>; rel="canonical"'
  const site = await serveSite({
    '/': page(['print']),
    '/print': answer(200, { link }, page()),
    '/original': page(),
  })
  await rig.crawl(site)
  expect(await rig.paths(site)).toEqual(['/', '/original'])
})

test('XHTML that is served as XML is a page', async () => {
  const site = await serveSite({
    '/': answer(200, { 'content-type': 'application/xml' }, `<?xml version="1.0"?>${page()}`),
  })
  await rig.crawl(site)
  expect(await rig.paths(site)).toEqual(['/'])
})

describe('a seed that is a list of pages', () => {
  async function crawlList(path: string, type: string, list: (url: string) => string) {
    const pages: Pages = { '/posts/1': page() }
    const site = await serveSite(pages)
    pages[path] = answer(200, { 'content-type': type }, list(`${site.url}posts/1`))
    const id = await rig.crawl({ url: site.url + path.slice(1) })
    return { paths: await rig.paths(site), problem: (await rig.api('GET', `/seeds/${id}`)).problem }
  }

  test.each([
    ['/sitemap.txt', 'text/plain', String],
    ['/sitemap_news.xml', 'application/octet-stream', sitemap],
    [
      '/feed',
      'application/rss+xml',
      (url) => `<rss><channel><item><link>${url}</link></item></channel></rss>`,
    ],
  ])('gives its pages: %s', async (path, type, list) => {
    expect(await crawlList(path, type, list)).toEqual({ paths: ['/posts/1'], problem: null })
  })

  test('says so if its scope takes none of them', async () => {
    expect((await crawlList('/maps/all.xml', 'text/xml', sitemap)).problem.reason).toBe('out-of-scope')
  })
})
