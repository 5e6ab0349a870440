// formats/N.seg was written by the first release with format N, and is never written again.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkSegment, mergeSegments, openSearcher } from '../../lib/engine.ts'
import { FORMAT_VERSION } from '../../lib/index/format.ts'
import { fullMatch, planQuery } from '../../lib/query/plan.ts'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'
import { NaiveIndex } from './naive.ts'
import { Draws } from './random.ts'

const SIZE = 300
const FIRST = {
  url: 'https://lib.pku.edu.cn/docs/hours.pdf',
  title: '圖書館開放時間 Opening hours',
  text: '北京大学图书馆每天开放。The libraries are running C++ and DDR5 courses.',
  keywords: ['图书馆'],
  aside: '联系我们',
  comments: '很有用',
  date: 1709596800000,
  type: 'pdf',
  lang: 'zh',
  category: '招生',
  meta: { pages: 2 },
}

async function expectWhole(path) {
  const searcher = await openSearcher([path])
  onCleanUp(() => searcher.close())
  expect(checkSegment(path).documents).toBe(SIZE)
  expect(searcher.document(searcher.find(FIRST.url))).toEqual(FIRST)
  expect([...searcher.titled('图书馆开放时间 opening hours')]).toEqual([0])

  // The lists must still be those that today's text analysis would make of the stored documents.
  const draws = new Draws(1)
  const documents = draws.list(SIZE, (doc) => ({
    ...searcher.document(doc),
    linkScore: searcher.number(doc, 'linkScore'),
  }))
  const naive = new NaiveIndex(documents)
  for (const query of [
    'library run',
    '"北京大学图书馆" filetype:pdf',
    ...draws.list(100, () => draws.query()),
  ]) {
    const plan = planQuery(query)
    const { hits } = searcher.top(query, { operator: 'and', limit: SIZE })
    expect(
      hits.map(({ doc, score }) => [documents[doc].url, score]),
      query,
    ).toEqual(naive.rank(plan.terms, fullMatch(plan)))
  }
}

test.each(Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1))(
  'a segment of format %i opens whole, and merges into the current format',
  async (version) => {
    const [kept, merged] = [join(import.meta.dirname, `formats/${version}.seg`), join(tempFolder(), 'a.seg')]
    await expectWhole(kept)
    await mergeSegments(merged, [kept])
    await expectWhole(merged)
  },
)
