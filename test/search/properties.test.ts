import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseQuery, QueryLimitError } from '../../lib/query/parse.ts'
import { MODELS } from '../../lib/search/types.ts'
import { Draws } from '../engine/random.ts'
import { nameOf, numbered, serviceOver } from './rig.ts'

const SEED = 20270105

/** Words, stop words, traditional and rare characters: run together, they are cut in every wrong way. */
const PIECES =
  `研究生 生命 起源 中华人民共和国 南京市 长江大桥 市长 乒乓球 拍卖 完了 的 了 是 在 和 尚未 结婚 什么 怎么样 为什么
  把手 门 我们 一个 哪一年 電腦 後來 乾燥 頭髮 迴圈 𠮷 𠀀 〇 々 优税猫 魑魅 下雨天 留客 天 大学 北京 银行 行长 得 地 有 意见 分歧`.split(
    /\s+/,
  )

test('any string cut from a Chinese page finds it as a full match, with a highlight', async () => {
  const draws = new Draws(SEED)
  const piece = () =>
    draws.below(4) ? draws.pick(PIECES) : String.fromCharCode(0x4e00 + draws.below(20_000))
  const texts: string[] = draws.list(80, () => draws.list(20 + draws.below(200), piece).join(''))
  const service = await serviceOver(
    numbered(texts.length, (n) => texts[n]),
    { words: ['命起', '球拍卖'], stopWords: ['大学'], synonyms: [['电脑', ['计算机']]] },
  )
  for (let round = 0; round < 600; round++) {
    const page = draws.below(texts.length)
    const characters = [...texts[page]]
    const start = draws.below(characters.length)
    const query = characters.slice(start, start + 1 + draws.below(round % 10 ? 8 : 200)).join('')
    const { hits } = await service.ask(round % 5 ? query : `"${query}"`, { limit: 100 })
    const hit = hits.find((one) => nameOf(one) === `p${page}`)
    expect(hit?.match, query).toBe('full')
    expect(hit?.highlights.snippet.length, query).toBeGreaterThan(0)
  }
})

const SYNTAX = [
  ...'"“”《》「」『』()（）|｜-－:：　 \n\\*?~^+#./%\0\ud800\u200d\u0301ﬁİ😀',
  ...'OR or site: intitle: inurl: filetype: lang: after: before: category: 2024-13-45 2024 http:// [ a the 北京 的 search __proto__ constructor'.split(
    ' ',
  ),
]
const queries = fc.oneof(
  fc.array(fc.constantFrom(...SYNTAX), { maxLength: 40, size: 'max' }).map((parts) => parts.join('')),
  fc.string({ unit: 'binary', maxLength: 30 }),
  fc
    .tuple(fc.array(fc.constantFrom(...SYNTAX), { minLength: 1, maxLength: 3 }), fc.nat(1200))
    .map(([parts, length]) => parts.join('').repeat(length).slice(0, length)),
)

function isWithinLimits(query: string): boolean {
  try {
    return Array.isArray(parseQuery(query))
  } catch (error) {
    if (error instanceof QueryLimitError) return false
    throw error
  }
}

test('no text is a syntax error, and only a long one is refused', () => {
  fc.assert(
    fc.property(queries, (query) => isWithinLimits(query) || query.length > 16),
    { seed: SEED, numRuns: 10_000 },
  )
})

test('any query gets an answer under every model, with sound highlights and scores', async () => {
  const draws = new Draws(SEED)
  const service = await serviceOver(Object.fromEntries(draws.documents(200).entries()))
  const asked = fc.oneof(
    queries,
    fc.nat().map((seed) => new Draws(seed).query()),
  )
  const property = fc.asyncProperty(asked, fc.constantFrom(...MODELS), async (query, model) => {
    fc.pre(isWithinLimits(query))
    await service.suggest(query)
    for (const hit of (await service.ask(query, { model, explain: true })).hits) {
      expect(hit.explanation?.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(hit.score, 6)
      for (const field of ['title', 'snippet'] as const) {
        const edges = [0, ...hit.highlights[field].flat(), hit[field].length]
        expect(edges).toEqual(edges.toSorted((a, b) => a - b))
      }
    }
  })
  await fc.assert(property, { seed: SEED, numRuns: 800 })
})

test('pages of any size list every match once, in one order', async () => {
  const draws = new Draws(SEED)
  const service = await serviceOver(Object.fromEntries(draws.documents(400).entries()))
  for (let round = 0; round < 24; round++) {
    const query = round % 2 ? draws.query() : `${draws.word()} ${draws.word()}`
    const options = {
      model: MODELS[round % 3 ? 0 : (round / 3) % 4],
      sort: round % 7 ? 'relevance' : 'date',
    } as const
    async function inPagesOf(limit: number) {
      const hits = []
      for (let offset = 0; offset === hits.length; offset += limit) {
        hits.push(...(await service.ask(query, { ...options, offset, limit })).hits)
      }
      return hits
    }
    const hits = await inPagesOf(100)
    const urls = hits.map(({ url }) => url)
    expect(
      (await inPagesOf(17)).map(({ url }) => url),
      query,
    ).toEqual(urls)
    const listed = hits.flatMap(({ url, duplicates }) => [url, ...duplicates])
    expect(new Set(listed).size, query).toBe(listed.length)
    const matches = service.searcher.top(query, {
      limit: 400,
      operator: options.model === 'boolean' ? 'and' : undefined,
    })
    expect(listed).toEqual(
      expect.arrayContaining(matches.hits.map(({ doc }) => service.searcher.document(doc).url)),
    )
  }
})
