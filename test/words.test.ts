import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { indexPending } from '../lib/pipeline/indexer.ts'
import { liveLexicon } from '../lib/words/live-lexicon.ts'
import { testApi } from './harness/api.ts'
import { testContext, testEnvironment } from './harness/context.ts'
import { tempFolder } from './harness/folder.ts'
import { runCli } from './harness/product.ts'
import { until } from './harness/wait.ts'

test('an edit takes effect at once in this process, and reaches another', async () => {
  const env = await testEnvironment()
  const { call } = await testApi(await testContext(env))
  const other = await (await testContext(env)).use(liveLexicon)
  const cut = async () => (await call('POST', '/api/v1/analyze', { text: '蓝鲸智云平台' })).json()

  const word = (await call('POST', '/api/v1/words', { word: '蓝鲸智云', tag: 'nt' })).json()
  const analysis = await cut()
  expect(analysis.entities).toMatchObject([{ text: '蓝鲸智云', type: 'organisation' }])
  expect(analysis.segmentations).toContainEqual({ method: 'reverse', words: ['蓝鲸智云', '平台'] })

  await call('POST', '/api/v1/stop-words', { word: '求助' })
  const group = (await call('POST', '/api/v1/synonyms', { words: ['電腦', 'PC'] })).json()
  await until(() => other.current.synonymsOf('pc').includes('电脑'), 'the synonym')
  expect([other.current.hasWord('蓝鲸智云'), other.current.isStopWord('求助')]).toEqual([true, true])

  await call('PUT', `/api/v1/synonyms/${group.id}`, { words: ['电脑'], replacements: ['计算机'] })
  await until(() => other.current.synonymsOf('电脑').includes('计算机'), 'the edit')
  expect([other.current.synonymsOf('计算机'), other.current.synonymsOf('pc')]).toEqual([[], []])

  expect((await call('DELETE', `/api/v1/stop-words/${word.id}`)).statusCode).toBe(404)
  expect((await call('DELETE', `/api/v1/words/${word.id}`)).statusCode).toBe(204)
  expect((await cut()).words.map(({ word }) => word)).not.toContain('蓝鲸智云')
})

test('the next search follows a new word, stop word or synonym, with the index untouched', async () => {
  const { call, context } = await testApi()
  const texts = ['蓝鲸智云发布', '智云公司研究蓝鲸', '计算机维修', '电脑维修']
  await call(
    'POST',
    '/api/v1/documents',
    texts.map((text, at) => JSON.stringify({ url: `https://example.org/${at}`, title: '', text })).join('\n'),
  )
  await indexPending(context)
  await until(async () => (await call('GET', '/api/v1/status')).json().documents === 4, 'the pages')
  async function full(q) {
    const { hits } = (await call('GET', `/api/v1/search?q=${encodeURIComponent(q)}`)).json()
    return hits.filter(({ match }) => match === 'full').map(({ snippet }) => snippet)
  }
  const answers = async () => [await full('蓝鲸智云'), await full('求助 电脑'), await full('电脑')]
  expect(await answers()).toEqual([[texts[0], texts[1]], [], [texts[3]]])

  await call('POST', '/api/v1/words', { word: '蓝鲸智云' })
  await call('POST', '/api/v1/stop-words', { word: '求助' })
  await call('POST', '/api/v1/synonyms/import', '电脑, 计算机')
  expect(await answers()).toEqual([[texts[0]], [texts[3], texts[2]], [texts[3], texts[2]]])
  expect((await context.sql`SELECT FROM page_changes`).count).toBe(0)
})

test('a file is imported, searched and exported, and importing it again adds nothing', async () => {
  const { call } = await testApi()
  const file = '云计算 5 n\n优税猫\n100%纯\n'
  expect((await call('POST', '/api/v1/words/import', `${file}甲,乙\n`)).json()).toMatchObject({
    added: 3,
    rejected: [{ line: 4 }],
  })
  expect((await call('POST', '/api/v1/words/import', file)).json()).toMatchObject({ added: 0, existing: 3 })
  expect((await call('GET', '/api/v1/words/export')).body).toBe(file)
  const found = async (q) => (await call('GET', `/api/v1/words?q=${encodeURIComponent(q)}`)).json()
  expect(await found('計算')).toMatchObject({ total: 1, items: [{ word: '云计算', frequency: 5, tag: 'n' }] })
  expect(await found('%')).toMatchObject({ total: 1 })

  const gbk = await call('POST', '/api/v1/synonyms/import', Buffer.from('b5e7c4d4', 'hex'))
  expect([gbk.statusCode, gbk.json().detail]).toEqual([400, expect.stringContaining('UTF-8')])
})

test('replacing an entry by a twin of another changes nothing', async () => {
  const { call } = await testApi()
  await call('POST', '/api/v1/synonyms', { words: ['a', 'b'] })
  const { id } = (await call('POST', '/api/v1/synonyms', { words: ['c', 'd'] })).json()
  expect((await call('PUT', `/api/v1/synonyms/${id}`, { words: ['B', 'a'] })).statusCode).toBe(409)
  expect((await call('GET', '/api/v1/synonyms/export')).body).toBe('a, b\nc, d\n')
})

test('the analyze command uses stored words, and creates no database where there is none', async () => {
  const env = await testEnvironment()
  await (await testApi(await testContext(env))).call('POST', '/api/v1/words', { word: '蓝鲸智云' })
  const stored = await runCli(['analyze', '--json', '--method', 'forward', '蓝鲸智云平台'], env)
  expect(JSON.parse(stored.stdout).words.map(({ word }) => word)).toEqual(['蓝鲸智云', '平台'])

  const unused = { LANSHAN_DATA: join(await tempFolder(), 'data'), DATABASE_URL: '' }
  expect((await runCli(['analyze', '请把手拿开'], unused)).stdout).toContain('请 / 把 / 手 / 拿开')
  expect(existsSync(unused.LANSHAN_DATA)).toBe(false)
  expect(await runCli(['analyze', '--method', 'best', '好'], unused)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('forward'),
  })
})
