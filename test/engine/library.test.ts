import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { MAX_DOCUMENT_LENGTH, openSearcher, writeSegment } from 'lanshan/engine'
import { expect, test } from 'vitest'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'

const page = (name, text, title = '') => ({ url: `https://example.org/${name}`, title, text })

async function indexed(documents) {
  const path = join(tempFolder(), 'a.seg')
  await writeSegment(path, documents)
  const searcher = await openSearcher([path])
  onCleanUp(() => searcher.close())
  return searcher
}

test('full matches come first, then partial ones, unless an operator says otherwise', async () => {
  const pages = [page(1, '北京的天气'), page(2, '他在北京上大学'), page(3, '上海')]
  const searcher = await indexed(pages)
  const found = (operator) =>
    searcher.top('北京 大学', { operator }).hits.map(({ doc }) => searcher.document(doc))
  expect(found('and')).toEqual([pages[1]])
  expect(found('or')).toEqual([pages[1], pages[0]])
  expect(searcher.top('北京 大学').hits.map(({ match }) => match)).toEqual(['full', 'partial'])
})

test('documents may arrive asynchronously, or not at all', async () => {
  async function* arriving() {
    yield page(1, 'late')
  }
  expect((await indexed(arriving())).top('late').hits).toHaveLength(1)
  expect((await indexed([])).top('late').hits).toEqual([])
})

test('a document of the greatest length is searchable to its last word', async () => {
  const searcher = await indexed([
    page(1, 'short'),
    page(2, `${'字'.repeat(MAX_DOCUMENT_LENGTH - 100)}结尾词`),
  ])
  expect(searcher.top('"字结尾词"').hits.map(({ doc }) => doc)).toEqual([1])
})

test.each([
  [{ url: 'https://example.org/', title: 'No text' }, /Document 2: "text" must be a string/],
  [page(2, 'x'.repeat(MAX_DOCUMENT_LENGTH)), /Document 2 has \d+ characters, and the limit is/],
  [{ ...page(2, ''), keywords: 'one, two' }, /Document 2: "keywords" must be an array of strings/],
  [{ ...page(2, ''), id: 'a1' }, /Document 2: "id" must be a number/],
  [{ ...page(2, ''), lang: 7 }, /Document 2: "lang" must be a string/],
])('a bad document is named, and no file is left (%#)', async (bad, message) => {
  const folder = tempFolder()
  await expect(writeSegment(join(folder, 'a.seg'), [page(1, 'good'), bad])).rejects.toThrow(message)
  expect(readdirSync(folder)).toEqual([])
})

test('bad options and a closed searcher get clear errors', async () => {
  const searcher = await indexed([page(1, 'word')])
  expect(() => searcher.top('word', { limit: -1 })).toThrow('limit must be a whole number')
  expect(() => searcher.top('word', { operator: 'AND' })).toThrow(`operator must be 'and' or 'or'`)
  expect(() => searcher.document(1)).toThrow('There is no document 1')
  searcher.close()
  expect(() => searcher.top('word')).toThrow('The searcher is closed')
})

test('a path that is written again is searched afresh after a refresh', async () => {
  const path = join(tempFolder(), 'a.seg')
  await writeSegment(path, [page(1, 'old')])
  const searcher = await openSearcher([path])
  onCleanUp(() => searcher.close())
  await writeSegment(path, [page(1, 'new')])
  expect(searcher.top('old').hits).toHaveLength(1)
  searcher.refresh([path])
  expect([searcher.top('old').hits.length, searcher.top('new').hits.length]).toEqual([0, 1])
})
