import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fold } from './fold.ts'
import { MAX_WORD_LENGTH, tokenize } from './tokenize.ts'

const texts = (text) => tokenize(text).map((token) => token.text)

test.each([
  ['Ｈｅｌｌｏ，Café', 'hello,cafe'],
  ['圖書館', '图书馆'],
  ['⼈⺠⼤学', '人民大学'],
])('%s folds to %s', (text, folded) => {
  expect(fold(text)).toBe(folded)
})

test.each([
  ['C++ and C# on .NET', ['c++', 'and', 'c#', 'on', '.net']],
  ['DDR5内存', ['ddr5', 'ddr', '5', '内', '存']],
  ['asp.net', ['asp', '.net', 'net']],
  ['eﬃcient co\u00adoperate', ['efficient', 'cooperate']],
  ['a1b2c3d4', ['a1b2c3d4']],
  ['𠀀𠀁。', ['𠀀', '𠀁']],
  ['x'.repeat(500), ['x'.repeat(MAX_WORD_LENGTH)]],
])('%s has the expected tokens', (text, expected) => {
  expect(texts(text)).toEqual(expected)
})

test('folding keeps every offset, and tokens lie in order inside the text', () => {
  const unit = fc.oneof(
    fc.constantFrom(...'aZ9+#. net北體ﬁ\u0301\ud800'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  )
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60, size: 'max' }), (text) => {
      expect(fold(text)).toHaveLength(text.length)
      expect(texts(fold(text))).toEqual(texts(text))
      let before = 0
      for (const { start, end } of tokenize(text)) {
        expect(before <= start && start < end && end <= text.length).toBe(true)
        before = start
      }
    }),
    { seed: 1, numRuns: 2000 },
  )
})

test('plain words and ideographs are cut as a regular expression cuts them', () => {
  const text = fc.string({ unit: fc.constantFrom(...'abcXY ,-北京'), maxLength: 60, size: 'max' })
  fc.assert(
    fc.property(text, (each) => {
      expect(texts(each)).toEqual(each.toLowerCase().match(/[a-z]+|\p{sc=Han}/gu) ?? [])
    }),
    { seed: 1, numRuns: 500 },
  )
})
