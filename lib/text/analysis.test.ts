import { expect, test } from 'vitest'
import { analyze } from './analysis.ts'
import { TaggedLexicon } from './tagged-lexicon.ts'

const tagged = (text, options?) =>
  analyze(text, options)
    .words.map(({ word, tag }) => `${word}/${tag}`)
    .join(' ')
const entities = (text, options?) =>
  analyze(text, options).entities.map(({ text, type }) => `${text}:${type}`)

test('Chinese and English words get parts of speech from one set', () => {
  expect(tagged('我很喜欢Linux的索引。')).toBe('我/r 很/d 喜欢/v Linux/eng 的/uj 索引/n 。/x')
  expect(tagged('She quickly reads 3 books')).toBe('She/r quickly/d reads/v 3/m books/n')
})

test('persons, organisations, places, dates and numbers are found in Chinese', () => {
  expect(entities('王小明2024年3月5日在北京大学见了李华，在杭州花了3.5万元，占百分之二十。')).toEqual([
    '王小明:person',
    '2024年3月5日:date',
    '北京大学:organisation',
    '李华:person',
    '杭州:place',
    '3.5万:number',
    '百分之二十:number',
  ])
})

test('a name of several words is one entity', () => {
  expect(entities('卡尔·马克思没去过深圳市腾讯计算机系统有限公司。')).toEqual([
    '卡尔·马克思:person',
    '深圳市腾讯计算机系统有限公司:organisation',
  ])
})

test('a surname joins its given name, and a company is no person', () => {
  expect(entities('欧阳娜娜昨天参观了阿里巴巴，在城市里买了巧克力。')).toEqual([
    '欧阳娜娜:person',
    '昨天:date',
    '阿里巴巴:organisation',
  ])
})

test('they are found in English and in traditional characters', () => {
  expect(entities('Ada Lovelace left New York on March 5, 2024 and paid Microsoft 3.5 million.')).toEqual([
    'Ada Lovelace:person',
    'New York:place',
    'March 5, 2024:date',
    'Microsoft:organisation',
    '3.5 million:number',
  ])
  expect(entities('孫中山於一九一二年到南京')).toEqual(['孫中山:person', '一九一二年:date', '南京:place'])
})

test('ordinary words are no entities', () => {
  expect(entities('我们一起在一家公司严格把关，讨论索引和文明。')).toEqual([])
})

test("the operator's part of speech wins, and makes an entity", () => {
  const lexicon = new TaggedLexicon({ words: ['优税猫'] }, ['nt'])
  expect(entities('优税猫上线了', { lexicon })).toEqual(['优税猫:organisation'])
})

test('entities do not depend on a method whose words overlap', () => {
  expect(entities('他在北京大学', { method: 'ngram' })).toEqual(['北京大学:organisation'])
})
