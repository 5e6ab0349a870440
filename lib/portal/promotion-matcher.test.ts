import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PromotionMatcher } from './promotion-matcher.ts'

function matcherOf(...promotions) {
  const defaults = { title: '', url: '', description: '', priority: 0, startsAt: null, endsAt: null }
  const matcher = new PromotionMatcher(promotions.map((given, id) => ({ id, ...defaults, ...given })))
  return (query, now?) => matcher.match(query, now).map(({ id }) => id)
}

test('a keyword matches inside Chinese and as whole Latin words, whatever the case or script', () => {
  const match = matcherOf({ keywords: ['图书馆'] }, { keywords: ['Java'] })
  expect(match('北大圖書館开放时间')).toEqual([0])
  expect(match('ＪＡＶＡ教程')).toEqual([1])
  expect(match('javascript 图书')).toEqual([])
})

test('excluded words and filters promote nothing', () => {
  const match = matcherOf({ keywords: ['java'] })
  for (const query of ['a -java', 'a -"the java"', 'a site:java.com']) expect(match(query)).toEqual([])
  expect(match('non-java')).toEqual([0])
})

test('a promotion runs from its start until its end', () => {
  const match = matcherOf({ keywords: ['a'], startsAt: new Date(10), endsAt: new Date(20) })
  expect([9, 10, 19, 20].map((now) => match('a', new Date(now)).length)).toEqual([0, 1, 1, 0])
})

test('the trie gives the three highest priorities that a scan of every keyword gives', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'北京大'), minLength: 1, maxLength })
  const promotion = fc.record({ keywords: fc.array(text(3), { maxLength: 3 }), priority: fc.nat(3) })
  fc.assert(
    fc.property(fc.array(promotion), text(8), (promotions, query) => {
      const expected = [...promotions.keys()]
        .filter((id) => promotions[id].keywords.some((keyword) => query.includes(keyword)))
        .sort((a, b) => promotions[b].priority - promotions[a].priority)
      expect(matcherOf(...promotions)(query)).toEqual(expected.slice(0, 3))
    }),
    { seed: 1 },
  )
})
