import { beforeAll, beforeEach, expect, test } from 'vitest'
import type { PageInput } from '../../lib/pipeline/page.ts'
import { pageState, removePages, savePages, setSignals } from '../../lib/pipeline/pages.ts'
import type { Context } from '../../lib/runtime/context.ts'
import { testContext } from '../harness/context.ts'

let sql: Context['sql']
beforeAll(async () => {
  sql = (await testContext()).sql
})
beforeEach(() => sql`TRUNCATE pages, page_changes CASCADE`.then(() => {}))

const page = (name: string, more: Partial<PageInput> = {}): PageInput => ({
  url: `https://example.org/${name}`,
  title: name,
  text: `text of ${name}`,
  origin: 'crawl',
  ...more,
})
const changes = async () => (await sql`SELECT FROM page_changes`).count

test('every field is stored as it was given', async () => {
  const text = 'a "quoted" \\ back\\\\slash, {braces}\n\t中文 😀 NULL'
  const fields = {
    text,
    title: 'NULL',
    description: text,
    aside: '',
    comments: text,
    keywords: ['a,b', text],
  }
  await savePages(sql, [
    page('a', { ...fields, date: 1700000000123, crawledAt: 1700000001000, nosnippet: true }),
  ])
  expect((await sql`SELECT * FROM pages`)[0]).toMatchObject({
    ...fields,
    date: new Date(1700000000123),
    crawled_at: new Date(1700000001000),
    nosnippet: true,
    noarchive: false,
  })
})

test('characters that Postgres cannot hold are replaced', async () => {
  await savePages(sql, [page('a', { title: 'a\0b\ud800', text: 'c\0d\udc00', keywords: ['e\0'] })])
  expect(await sql`SELECT title, text, keywords FROM pages`).toEqual([
    { title: 'a b\ufffd', text: 'c d\ufffd', keywords: ['e '] },
  ])
})

test('an unchanged page is not queued again, and a changed one keeps its id', async () => {
  const [{ id }] = await savePages(sql, [page('a')])
  expect(await savePages(sql, [page('a', { crawledAt: 5 })])).toMatchObject([{ id, changed: false }])
  expect(await changes()).toBe(1)
  expect(await savePages(sql, [page('a', { noarchive: true })])).toMatchObject([{ id, changed: true }])
  expect(await changes()).toBe(2)
  expect(await savePages(sql, [page('b')])).toMatchObject([{ id: id + 1 }])
})

test('the last page of a URL in a batch wins', async () => {
  await savePages(sql, [page('a', { text: 'first' }), page('a', { text: 'last' })])
  expect(await sql`SELECT text FROM pages`).toEqual([{ text: 'last' }])
})

test('a transaction that rolls back leaves nothing to index', async () => {
  const failing = sql.begin(async (tx) => {
    await savePages(tx, [page('a')])
    expect(await pageState(tx, page('a').url)).toBe('pending')
    throw new Error('no')
  })
  await expect(failing).rejects.toThrow('no')
  expect(await pageState(sql, page('a').url)).toBe('absent')
  expect(await changes()).toBe(0)
})

test('signals survive a recrawl, and only a real change is queued', async () => {
  const [{ id }] = await savePages(sql, [page('a')])
  expect(await setSignals(sql, [{ id, anchors: 'home', linkScore: 0.3, category: 'news' }])).toBe(1)
  expect(
    await setSignals(sql, [
      { id, linkScore: 0.3 },
      { id: id + 9, linkScore: 1 },
    ]),
  ).toBe(0)
  expect(await setSignals(sql, [{ id, category: null }])).toBe(1)
  await savePages(sql, [page('a', { text: 'new' })])
  expect(await sql`SELECT anchors, link_score, category FROM pages`).toEqual([
    { anchors: 'home', link_score: 0.3, category: null },
  ])
})

test('removing crawled pages spares imported ones', async () => {
  const pages = [page('a'), page('b', { origin: 'import' })]
  await savePages(sql, pages)
  const urls = pages.map(({ url }) => url)
  expect(await removePages(sql, urls, 'crawl')).toBe(1)
  expect(await removePages(sql, urls)).toBe(1)
})

test('batches that overlap in opposite orders do not deadlock', async () => {
  const names = Array.from({ length: 300 }, (_, i) => `p${i}`)
  const batch = (round: number) =>
    (round % 2 ? names : names.toReversed()).map((name) => page(name, { text: `${round}` }))
  await Promise.all([0, 1, 2, 3, 4, 5].map((round) => savePages(sql, batch(round))))
  expect(await sql`SELECT count(*), count(DISTINCT text) AS versions FROM pages`).toEqual([
    { count: 300, versions: 1 },
  ])
})
