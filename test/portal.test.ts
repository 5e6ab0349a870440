import { DomUtils, parseDocument } from 'htmlparser2'
import { beforeAll, describe, expect, test } from 'vitest'
import { savePages } from '../lib/pipeline/pages.ts'
import { expireSearches } from '../lib/portal/expiry.ts'
import { countPopular } from '../lib/portal/popular.ts'
import type { Context } from '../lib/runtime/context.ts'
import { testApi } from './harness/api.ts'
import { testContext, testEnvironment } from './harness/context.ts'
import { type Product, startProduct } from './harness/product.ts'
import { until } from './harness/wait.ts'

const MARKUP = '<img src=x onerror=alert(1)> ]]> \u0001\u001b'
const RATE_LIMIT = 20

let product: Product
let context: Context
let visitors = 0

/** Requests as someone new, behind a proxy on loopback. */
function visitor(address = `203.0.113.${++visitors}`, headers = {}) {
  return (path, init = {}) =>
    fetch(product.url + path, {
      redirect: 'manual',
      ...init,
      headers: { 'x-forwarded-for': address, ...headers },
    })
}
const open = (path, init?) => fetch(product.url + path, { redirect: 'manual', ...init })
const json = async (response) => (await response).json()
const admin = (method, path, body?) => product.api(method, `/api/v1${path}`, body)
const xmlText = (xml, tag) =>
  DomUtils.getElementsByTagName(tag, parseDocument(xml, { xmlMode: true })).map(DomUtils.textContent)

async function logged(query) {
  const { items } = await json(admin('GET', '/searches/queries?limit=1000'))
  return items.find((item) => item.query === query)
}

beforeAll(async () => {
  const env = await testEnvironment()
  context = await testContext(env)
  const pages = [
    {
      url: 'https://a.example/library',
      title: '图书馆',
      text: '图书馆的开放时间与借阅规则。',
      date: Date.UTC(2024, 2, 5),
    },
    { url: 'https://a.example/bank', title: '校园卡', text: '校园卡可以在食堂充值。' },
    { url: 'https://a.example/private', title: '成绩单', text: '成绩单不留快照。', noarchive: true },
    { url: 'javascript:alert(1)', title: `quokka ${MARKUP}`, text: `quokka ${MARKUP}` },
  ]
  await savePages(
    context.sql,
    pages.map((page) => ({ ...page, origin: 'import' })),
  )
  product = await startProduct({ env: { ...env, LANSHAN_RATE_LIMIT: String(RATE_LIMIT) } })
  await product.untilIdle()
})

describe('promotions', () => {
  const promote = (fields) =>
    admin('POST', '/promotions', { title: '借阅指南', url: 'https://b.example/', ...fields })

  test('one shows on the first page only, leaves the hits alone, and has its views and clicks counted', async () => {
    const before = await json(open('/api/v1/search?q=借阅规则'))
    const { id } = await json(promote({ keywords: ['借阅'] }))
    const after = await json(open('/api/v1/search?q=借阅规则'))
    expect(after.promoted).toEqual([{ id, title: '借阅指南', url: 'https://b.example/', description: '' }])
    expect([after.hits, after.total]).toEqual([before.hits, before.total])
    expect((await json(open('/api/v1/search?q=借阅规则&offset=10'))).promoted).toEqual([])
    await open(`/click?promotion=${id}`, {
      method: 'POST',
      body: 'PING',
      headers: { 'content-type': 'text/ping' },
    })
    expect((await json(admin('GET', '/promotions'))).items[0]).toMatchObject({ id, views: 1, clicks: 1 })
  })

  test('an edit changes only its fields, and takes effect at once, as does a removal', async () => {
    const { id } = await json(
      promote({ keywords: ['食堂'], priority: 7, startsAt: '2999-01-01T00:00:00+08:00' }),
    )
    const promoted = async () => (await json(open('/api/v1/search?q=食堂'))).promoted.length
    expect(await promoted()).toBe(0)
    expect(await json(admin('PATCH', `/promotions/${id}`, { startsAt: null }))).toMatchObject({ priority: 7 })
    expect(await promoted()).toBe(1)
    expect((await admin('DELETE', `/promotions/${id}`)).status).toBe(204)
    expect(await promoted()).toBe(0)
  })

  test.each([
    ['url', { keywords: ['a'], url: 'javascript:alert(1)' }],
    ['keywords', { keywords: ['？！'] }],
    ['endsAt', { keywords: ['a'], startsAt: '2030-01-02T00:00:00Z', endsAt: '2030-01-01T00:00:00Z' }],
  ])('a bad %s is refused by name', async (field, fields) => {
    expect(await json(promote(fields))).toMatchObject({ status: 400, detail: expect.stringContaining(field) })
  })
})

describe('the search log', () => {
  const suggested = async (q) => (await json(open(`/api/v1/suggest?q=${q}`))).suggestions

  test('a query is suggested once five visitors found something with it, and not while it is blocked', async () => {
    const query = '校园卡 食堂 充值'
    const oneAddress = `203.0.113.${++visitors}`
    for (let n = 0; n < 5; n++) {
      await visitor(oneAddress, { 'user-agent': `browser ${n}`, cookie: `lanshan-visitor=${n}` })(
        `/api/v1/search?q=${query}`,
      )
      await visitor()('/api/v1/search?q=校园卡 加微信')
    }
    // Two addresses may share a tag, so visitors come until the log has told enough of them apart.
    const visitUntil = (count) =>
      until(async () => {
        await visitor()(`/api/v1/search?q=${query}`)
        return (await logged(query)).visitors === count
      }, `${count} visitors`)
    expect(await logged(query)).toMatchObject({ searches: 5, visitors: 1 })
    await visitUntil(4)
    expect(await countPopular(context)).toEqual([])
    await visitUntil(5)
    expect(await countPopular(context)).toEqual([{ query, count: 5 }])
    await until(async () => (await suggested('校园')).includes(query), 'the suggestion')

    const { id } = await json(admin('POST', '/blocked-terms', { term: '充值' }))
    expect(await suggested('校园')).not.toContain(query)
    await admin('DELETE', `/blocked-terms/${id}`)
    expect(await suggested('校园')).toContain(query)
  })

  test('neither the log nor the output holds an address', async () => {
    await visitor('198.51.100.77')('/api/v1/search?q=Nobody  Here')
    expect(await logged('nobody here')).toMatchObject({ searches: 1, hits: 0 })
    expect(JSON.stringify(await context.sql`select * from searches`) + product.output()).not.toContain(
      '198.51',
    )
  })

  test('searches that found nothing are listed and exported apart', async () => {
    await open('/api/v1/search?q==zzzz()')
    await open('/api/v1/search?q=图书馆')
    const csv = await (await admin('GET', '/searches/queries.csv?kind=empty')).text()
    expect(csv).toContain(`"'=zzzz()",1,1,0,0,0`)
    expect(csv).not.toContain('"图书馆"')
  })

  test("the trend counts each day in the caller's zone, and old searches expire", async () => {
    const { call, context: own } = await testApi()
    const midnight = new Date().setUTCHours(0, 0, 0, 0)
    for (const [hours, hits, clicks] of [
      [-54, 3, 1],
      [-60, 3, 0],
      [-60, 0, 0],
      [-24 * 91, 1, 0],
    ]) {
      const row = {
        at: new Date(midnight + hours * 3_600_000),
        query: 'a',
        visitor: 1,
        on_page: true,
        hits,
        clicks,
        showable: false,
        took_ms: 2,
      }
      await own.sql`insert into searches ${own.sql(row)}`
    }
    const summary = async (query) => (await call('GET', `/api/v1/searches/summary?${query}`)).json()
    const busyDays = ({ trend }) => trend.map((day) => day.searches).filter(Boolean)
    expect(await summary('')).toMatchObject({
      searches: 3,
      noResult: 1,
      clicked: 1,
      clickRate: 0.5,
      p95Ms: 2,
    })
    expect(busyDays(await summary(''))).toEqual([3])
    expect(busyDays(await summary('utcOffset=480'))).toEqual([2, 1])
    expect((await summary('days=100')).searches).toBe(4)
    await expireSearches(own)
    expect((await summary('days=100')).searches).toBe(3)
  })

  test('what could not be written is kept and written later, once', async () => {
    await context.sql`alter table searches rename to searches_away`
    expect((await open('/api/v1/search?q=meanwhile')).status).toBe(200)
    await until(() => product.output().includes('The search log waits'), 'the failed write')
    await context.sql`alter table searches_away rename to searches`
    expect(await logged('meanwhile')).toMatchObject({ searches: 1 })
  })
})

describe('the rate limit', () => {
  async function statuses(request, count) {
    const seen = new Set()
    for (let n = 0; n < count; n++) seen.add((await request('/api/v1/search?q=a')).status)
    return [...seen]
  }

  test('a visitor who is too fast is told to wait, while neighbours at the same address go on', async () => {
    const hasty = visitor('192.0.2.1', { cookie: 'lanshan-visitor=a' })
    expect(await statuses(hasty, RATE_LIMIT)).toEqual([200])
    const refused = await hasty('/api/v1/se%61rch?q=a')
    expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true])
    expect(await (await hasty('/snapshot')).text()).toContain('Too many searches')
    expect((await hasty('/api/v1/suggest?q=a')).status).toBe(200)
    expect(await statuses(visitor('192.0.2.1', { cookie: 'lanshan-visitor=b' }), 2)).toEqual([200])
  })

  test('addresses that a client puts in front of its own change nothing', async () => {
    let n = 0
    expect(await statuses((path) => visitor(`10.0.0.${n++}, 192.0.2.2`)(path), RATE_LIMIT + 1)).toEqual([
      200, 429,
    ])
  })

  test("fresh cookies end at the address's allowance", async () => {
    let n = 0
    const request = (path) => visitor('192.0.2.3', { cookie: `lanshan-visitor=${n++}` })(path)
    expect(await statuses(request, 40 * RATE_LIMIT + 1)).toEqual([200, 429])
  })

  test('loopback and admins are never limited', async () => {
    expect(await statuses(open, RATE_LIMIT + 1)).toEqual([200])
    const operator = visitor('192.0.2.4', { authorization: `Bearer ${product.token}` })
    expect(await statuses(operator, RATE_LIMIT + 1)).toEqual([200])
  })
})

describe('for other sites', () => {
  test('their scripts may read the public calls and no others', async () => {
    const allowed = async (path, method = 'GET') =>
      (await open(path, { method })).headers.get('access-control-allow-origin')
    expect(await allowed('/api/v1/search?q=a')).toBe('*')
    expect(await allowed('/api/v1/suggest', 'OPTIONS')).toBe('*')
    expect(await allowed('/api/v1/promotions')).toBeNull()
    expect(await allowed('/api/v1/session')).toBeNull()
  })

  test('the OpenSearch description leads to suggestions and a feed', async () => {
    const description = parseDocument(await (await open('/opensearch.xml')).text(), { xmlMode: true })
    const [, suggestions, feed] = DomUtils.getElementsByTagName('Url', description).map(({ attribs }) =>
      attribs.template.replace('{searchTerms}', '图书').replace(/\{\w+\?\}/g, ''),
    )
    expect(await json(fetch(suggestions))).toEqual(['图书', expect.arrayContaining(['图书馆'])])
    const xml = await (await fetch(feed)).text()
    expect(xmlText(xml, 'link')[1]).toBe('https://a.example/library')
    expect(xmlText(xml, 'pubDate')).toEqual(['Tue, 05 Mar 2024 00:00:00 GMT'])
  })

  test('markup, control characters and script addresses stay text in the feed', async () => {
    const xml = await (await open(`/feed?wd=quokka ${encodeURIComponent(MARKUP)}`)).text()
    expect(xml).not.toMatch(/<img|\]\]>|javascript:|[^\P{Cc}\n]/u)
    expect(xmlText(xml, 'title')[1]).toContain('<img src=x')
    expect(xmlText(xml, 'description')[1]).toContain('&lt;img src=x')
  })

  test("SearXNG's call is answered by GET and by POST, page by page", async () => {
    const answer = await json(open('/search?q=图书馆&format=json&language=en-US&safesearch=1'))
    expect(answer).toMatchObject({
      query: '图书馆',
      number_of_results: 1,
      answers: [],
      unresponsive_engines: [],
    })
    expect(answer.results).toMatchObject([
      { url: 'https://a.example/library', title: '图书馆', engines: ['lanshan'] },
    ])
    expect(
      await json(open('/search', { method: 'POST', body: new URLSearchParams('q=图书馆&format=json') })),
    ).toEqual(answer)
    expect((await json(open('/search?q=图书馆&format=json&pageno=2'))).results).toEqual([])
    expect((await json(open('/search?q=图书馆&format=json&time_range=day'))).results).toEqual([])
    expect(await json(open('/?q=图书馆&format=json', { redirect: 'follow' }))).toEqual(answer)
    const posted = { method: 'POST', body: new URLSearchParams('q=图书馆&format=json'), redirect: 'follow' }
    expect(await json(open('/', posted))).toEqual(answer)
    expect((await open('/search?q=a')).headers.get('location')).toBe('/s?wd=a')
  })
})

test('a page that says noarchive has no snapshot', async () => {
  expect((await open('/snapshot?url=https://a.example/library')).status).toBe(200)
  expect((await open('/snapshot?url=https://a.example/private')).status).toBe(404)
})

test('a preference returns to the page it came from, and never to another host', async () => {
  const back = async (referer) =>
    (await open('/preferences?theme=dark', { headers: { referer } })).headers.get('location')
  expect(await back(`${product.url}/s?wd=a&pn=10`)).toBe('/s?wd=a&pn=10')
  expect(await back('https://b.example//c.example/')).toBe('/c.example/')
})

test.each(['/feed?', '/autocompleter?', '/search?format=json&', '/snapshot?url=https://a.example/library&'])(
  'no parameter makes %s fail',
  async (path) => {
    for (const query of [
      '',
      'q=%E5%8C%',
      'q=%00&pn=-1&rn=abc&pageno=1e999',
      `q=${'a'.repeat(5000)}`,
      'q=a&q=b&url=%',
    ]) {
      expect((await open(path + query)).status, query.slice(0, 40)).toBeLessThan(500)
    }
  },
)
