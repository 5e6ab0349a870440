import fc from 'fast-check'
import { expect, test } from 'vitest'
import { extractKeywords } from './keywords.ts'

test('a Chinese page yields its topic, not its commonest words', () => {
  const text = '我们可以使用数据库。我们可以使用数据库的索引。我们可以在数据库里进行备份。'
  const keywords = extractKeywords({ title: '', text })
  expect(keywords[0]).toBe('数据库')
  expect(keywords.toSorted()).toEqual(['备份', '数据库', '索引'])
})

test('an English page yields one form of each word, with title words first', () => {
  const page = {
    title: 'Vacuum',
    text: 'You can also use the tables. The table is also used by C++ in 2024.',
  }
  expect(extractKeywords(page)).toEqual(['Vacuum', 'tables', 'C++'])
})

test('keywords keep the spelling of the page', () => {
  expect(extractKeywords({ title: '戰鬥機的ＤＤＲ５', text: '' }).toSorted()).toEqual(['戰鬥機', 'ＤＤＲ５'])
})

test('a repeated name that no dictionary has is a keyword', () => {
  expect(extractKeywords({ title: '', text: '优税猫科技今日上线。优税猫是一家公司。' })[0]).toBe('优税猫')
})

test('a word cut by the end of the head is left out', () => {
  expect(extractKeywords({ title: '', text: `${' '.repeat(995)}replication` })).toEqual([])
})

test('any text gives at most the limit of keywords, each of them in the page', () => {
  const anyText = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...'数据库索引 ab1.+') }),
  )
  const holds = (title, text) => {
    const keywords = extractKeywords({ title, text }, 3)
    return keywords.length <= 3 && keywords.every((word) => title.includes(word) || text.includes(word))
  }
  fc.assert(fc.property(anyText, anyText, holds), { seed: 1 })
})
