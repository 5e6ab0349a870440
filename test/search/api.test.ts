import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { startWorkers } from '../../workers/run.ts'
import { type TestApi, testApi } from '../harness/api.ts'
import { runCli } from '../harness/product.ts'
import { until } from '../harness/wait.ts'
import { type Case, KINDS } from './kinds.ts'
import { documentsOf, marked, nameOf, serviceOver } from './rig.ts'

const CASES: Case[] = JSON.parse(readFileSync(new URL('cases.json', import.meta.url), 'utf8'))

function expectCase({ full, partial = [], first, absent = [], highlight = {} }: Case, hits): void {
  const matching = (match) => hits.filter((hit) => hit.match === match).map(nameOf)
  if (full) expect(matching('full').sort()).toEqual(full)
  expect(matching('partial')).toEqual(expect.arrayContaining(partial))
  expect(hits.map(nameOf)).toEqual([...matching('full'), ...matching('partial')])
  if (first) expect(nameOf(hits[0])).toBe(first)
  for (const name of absent) expect(hits.map(nameOf)).not.toContain(name)
  for (const [name, text] of Object.entries(highlight)) {
    expect(marked(hits.find((hit) => nameOf(hit) === name))).toContain(text)
  }
}

test.each([...CASES, ...KINDS])('in an index of its own, $name: $query', async (each) => {
  expectCase(each, (await (await serviceOver(each.docs)).ask(each.query)).hits)
})

describe('through the API', () => {
  let api: TestApi
  const get = (path: string, query: Record<string, string>) =>
    api.app.inject(`/api/v1/${path}?${new URLSearchParams(query)}`)

  // Each case has a site of its own in one index.
  beforeAll(async () => {
    api = await testApi()
    const documents = [...CASES, ...KINDS].flatMap(({ docs }, site) =>
      documentsOf(docs).map((page) => ({ ...page, url: `https://case${site}.example/${nameOf(page)}` })),
    )
    await api.call('POST', '/api/v1/documents', documents.map((page) => JSON.stringify(page)).join('\n'))
    await startWorkers(api.context)
    await until(async () => (await api.call('GET', '/api/v1/status')).json().idle)
  })

  test.each([...CASES, ...KINDS].map((each, site) => ({ ...each, site })))('$name: $query', async (each) => {
    expectCase(each, (await get('search', { q: `site:case${each.site}.example ${each.query}` })).json().hits)
  })

  test('an answer has the documented shape', async () => {
    expect((await get('search', { q: 'chengdu', limit: '1' })).json()).toMatchObject({
      query: 'chengdu',
      tookMs: expect.any(Number),
      total: { value: 1, exact: true },
      hits: [
        { title: '成都', snippet: '成都是四川的省会。', highlights: { title: [[0, 2]], snippet: [[0, 2]] } },
      ],
      correction: '成都',
      related: expect.any(Array),
      promoted: [],
    })
  })

  test('suggestions complete characters, pinyin and initials', async () => {
    for (const q of ['银', 'yinh', 'yh'])
      expect((await get('suggest', { q })).json().suggestions).toContain('银行')
  })

  test.each([
    [{ q: '字'.repeat(1001) }, '1000 characters'],
    [{ q: 'a '.repeat(65) }, '64 clauses'],
    [{ q: `${'('.repeat(17)}a` }, '16 levels'],
    [{ q: 'a', limit: '101' }, 'limit'],
    [{ q: 'a', offset: '991' }, 'offset + limit'],
    [{ q: 'a', model: 'best' }, 'model'],
  ])('a request past a limit is refused with its cause (%#)', async (query, cause) => {
    const response = await get('search', query)
    expect(response.statusCode).toBe(400)
    expect(response.json().detail).toContain(cause)
  })

  test('lanshan search prints the results, or the answer of the API', async () => {
    const env = { DATABASE_URL: api.context.databaseUrl, LANSHAN_DATA: api.context.config.dataDir }
    const [text, json, refused] = await Promise.all([
      runCli(['search', 'chengdu'], env),
      runCli(['search', '招商', '公司', '--json'], env),
      runCli(['search', 'a', '--limit', 'many'], env),
    ])
    expect(text.stdout).toMatch(/1 result for 成都\n\n1\. 成都\n +https:\S+\n +成都是四川的省会。/)
    const answer = (await get('search', { q: '招商 公司' })).json()
    expect(JSON.parse(json.stdout)).toEqual({ ...answer, tookMs: expect.any(Number) })
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/^lanshan: --limit: .*\n$/) })
  })
})
