import { expect, test } from 'vitest'
import { runIfDue } from '../lib/analyses/run.ts'
import { dueAnalyses, requestAnalysis } from '../lib/analyses/schedule.ts'
import { startWorkers } from '../workers/run.ts'
import { testApi } from './harness/api.ts'
import { testContext, testEnvironment } from './harness/context.ts'
import { serveSite } from './harness/site.ts'
import { until } from './harness/wait.ts'

async function portal() {
  const { call, context } = await testApi()
  await startWorkers(context)
  async function api(method, path, body?) {
    const response = await call(method, `/api/v1${path}`, body)
    if (response.statusCode >= 400) throw new Error(`${response.statusCode} ${response.json().detail}`)
    return response.body ? response.json() : undefined
  }
  /** On a slow machine a small run may take long enough to earn a rest, which these tests skip. */
  const idle = () =>
    until(async () => {
      await context.sql`UPDATE analyses SET not_before = 'epoch' WHERE error IS NULL`
      const { idle } = await api('GET', '/status')
      return (
        idle &&
        (await context.sql`SELECT FROM analyses WHERE not_before > now() AND error IS NULL`).count === 0
      )
    }, 'all work to be done')
  const found = async (q) =>
    (await api('GET', `/search?limit=50&fold=false&q=${encodeURIComponent(q)}`)).hits.map(
      ({ url }) => new URL(url).pathname,
    )
  async function add(pages) {
    const lines = Object.entries(pages).map(([path, text]) =>
      JSON.stringify({ url: `https://example.org${path}`, title: '', text }),
    )
    await api('POST', '/documents', lines.join('\n'))
    await idle()
  }
  return { api, call, idle, found, add }
}

const html = (title, text, links = {}) =>
  `<title>${title}</title><main><p>${text}</p>${Object.entries(links)
    .map(([href, label]) => `<a href="${href}">${label}</a>`)
    .join(' ')}</main>`

test('a crawl ends with link texts credited, PageRank in the ranking, and hubs and authorities', async () => {
  const { api, idle, found } = await portal()
  const notes = Array.from({ length: 12 }, (_, at) => `/note${at}`)
  const pages = {
    '/': html(
      'Home',
      'Welcome in.',
      Object.fromEntries(['/list', '/obscure', ...notes].map((path) => [path, 'Open'])),
    ),
    '/list': html('Reading list', 'On lanterns.', {
      '/moved': '灯谜大全',
      '/second': 'Second',
      '/note0': 'A note',
    }),
    '/moved': (_request, response) => response.writeHead(301, { location: '/popular' }).end(),
    '/popular': html('Paper', 'Making lanterns from paper, part alpha.'),
    '/obscure': html('Paper', 'Making lanterns from paper, part omega.'),
    '/second': html('Silk', 'Lanterns of silk.'),
    '/terms': html('Terms', 'The small print.'),
  }
  for (const [at, path] of notes.entries())
    pages[path] = html(`Note ${at}`, `Lanterns, remark ${at}.`, {
      '/terms': 'Legal',
      ...(at < 4 && { '/popular': 'Guide' }),
    })
  const site = await serveSite(pages)
  const seed = await api('POST', '/seeds', { url: site.url })
  await idle()
  const paths = (list) => list.map(({ url }) => new URL(url).pathname)

  expect((await found('灯谜大全')).sort()).toEqual(['/list', '/popular'])
  expect(await found('open')).toEqual(['/'])
  expect(await found('"making lanterns"')).toEqual(['/popular', '/obscure'])
  const top = await api('GET', '/links/top')
  expect(top.total).toBe(18)
  expect(top.items.reduce((sum, { rank }) => sum + rank, 0)).toBeCloseTo(18, 3)

  const { hubs, authorities, links } = await api('GET', '/links/hits?q=lanterns&limit=3')
  expect([paths(hubs)[0], paths(authorities)[0]]).toEqual(['/list', '/popular'])
  expect(paths(authorities)).not.toContain('/terms')
  expect(links).toContainEqual({ from: `${site.url}list`, to: `${site.url}popular` })
  expect(await api('GET', '/links/hits?q=zzzzzz')).toEqual({ hubs: [], authorities: [], links: [] })

  pages['/list'] = html('Reading list', 'On lanterns.', { '/second': '灯谜大全' })
  await api('POST', `/seeds/${seed.id}/recrawl`)
  await idle()
  expect((await found('灯谜大全')).sort()).toEqual(['/list', '/second'])
})

test('examples name categories, a classifier labels the other pages, and edits follow', async () => {
  const { api, call, idle, found, add } = await portal()
  await add({
    '/体育/1': '足球联赛昨晚结束，主队前锋进球两次，球迷欢呼。',
    '/体育/2': '篮球比赛中客队获胜，教练称赞球员的防守。',
    '/post/1': 'The central bank raised interest rates, and bond markets fell.',
    '/post/12': '球员在比赛最后一分钟进球，主队获胜。',
    '/post/2': 'Markets expect the bank to cut rates.',
    '/post/3': '床前明月光，疑是地上霜。',
  })
  const sport = await api('POST', '/categories', { name: '体育', examples: ['example.org/体育/', ''] })
  const money = await api('POST', '/categories', {
    name: 'Money matters',
    examples: ['https://example.org/post/1'],
  })
  await idle()
  const labelled = async (name) => (await found(`category:"${name}"`)).map(decodeURI).sort()
  expect(await labelled('体育')).toEqual(['/post/12', '/体育/1', '/体育/2'])
  expect(await labelled('money matters')).toEqual(['/post/1', '/post/2'])
  expect((await api('GET', '/categories')).items).toMatchObject([
    { examplePages: 2, pages: 3 },
    { examplePages: 1, pages: 2 },
  ])

  await add({ '/post/4': 'Bond rates rose at the bank.' })
  expect(await labelled('money matters')).toContain('/post/4')

  await api('PUT', `/categories/${money.id}`, { name: 'Finance', examples: money.examples })
  await api('DELETE', `/categories/${sport.id}`)
  await idle()
  expect([await labelled('体育'), await labelled('money matters')]).toEqual([[], []])
  expect(await labelled('finance')).toEqual(['/post/1', '/post/2', '/post/4'])

  const refusal = async (body) => (await call('POST', '/api/v1/categories', body)).json()
  expect(await refusal({ name: 'FINANCE', examples: ['example.org'] })).toMatchObject({ status: 409 })
  expect(await refusal({ name: 'News', examples: ['the news'] })).toMatchObject({
    status: 400,
    detail: '"the news" is not a web address.',
  })

  await api('DELETE', `/categories/${money.id}`)
  await idle()
  expect(await labelled('finance')).toEqual([])
})

test('a discovered word is accepted into the dictionary, and a rejected one is not offered again', async () => {
  const { api, idle, add } = await portal()
  const [before, after] = [
    ['使用', '介绍', '喜欢', '购买', '推荐', '研究'],
    ['公司', '产品', '服务', '技术', '团队', '用户'],
  ]
  const sentences = (word) => before.map((verb, at) => `${verb}${word}${after[at]}`).join('。')
  await add({ '/1': sentences('优税猫'), '/2': sentences('蓝莓派') })
  async function discover() {
    await api('POST', '/new-words/discover')
    await idle()
    return (await api('GET', '/new-words')).items.sort((a, b) => (a.word < b.word ? -1 : 1))
  }
  const [first, second] = await discover()
  expect([first, second]).toMatchObject([{ word: '优税猫', count: 6 }, { word: '蓝莓派' }])
  await api('POST', `/new-words/${first.id}/accept`)
  await api('POST', `/new-words/${second.id}/reject`)
  expect((await api('GET', '/words')).items).toMatchObject([{ word: '优税猫' }])
  expect(await discover()).toEqual([])
  await expect(api('POST', `/new-words/${first.id}/accept`)).rejects.toThrow('404')
})

test('a run happens once across workers, and a change during it leaves another due', async () => {
  const env = await testEnvironment()
  const [{ sql }, other] = [await testContext(env), await testContext(env)]
  const runs = []
  const record = (name) => async () => runs.push(name)
  await requestAnalysis(sql, 'links')
  await runIfDue(sql, 'links', async () => {
    await runIfDue(other.sql, 'links', record('meanwhile'))
    await sql`INSERT INTO links VALUES (1, '{2}', '{text}')`
    return runs.push('first')
  })
  await sql`UPDATE analyses SET not_before = 'epoch'`
  expect([await dueAnalyses(sql, false), await dueAnalyses(sql, true)]).toEqual([[], ['links']])
  await runIfDue(other.sql, 'links', record('second'))
  await runIfDue(sql, 'links', record('third'))
  expect(runs).toEqual(['first', 'second'])
})

test('a failed run is reported, and waits unless it is asked for again', async () => {
  const { call, context } = await testApi()
  const { sql } = context
  await requestAnalysis(sql, 'links')
  await expect(runIfDue(sql, 'links', () => Promise.reject(new Error('No room')))).rejects.toThrow('No room')
  expect((await call('GET', '/api/v1/analyses')).json().items).toContainEqual(
    expect.objectContaining({ name: 'links', pending: true, error: 'No room' }),
  )
  expect((await sql`SELECT FROM analyses WHERE not_before > now()`).count).toBe(1)
  await call('POST', '/api/v1/links/analyze')
  expect(await dueAnalyses(sql, false)).toEqual(['links'])
})
