import { expect, test } from 'vitest'
import { readStandardDictionary, standardDictionary } from './dictionary.ts'
import { WordFinder } from './new-words.ts'

const BEFORE = ['使用', '介绍', '喜欢', '购买', '推荐', '研究', '发现', '需要']
const AFTER = ['公司', '产品', '服务', '技术', '团队', '用户', '市场', '价格']
const uses = (word) => BEFORE.map((verb, at) => `${verb}${word}${AFTER[at]}`)

function found(pages, dictionary = standardDictionary()) {
  const finder = new WordFinder(dictionary)
  for (const page of pages) finder.read(page)
  return finder.candidates()
}

test('a string that holds together among varied neighbours is offered whole, with its measures', () => {
  // 49 pieces in all, and each part of the word stands only in it.
  expect(found(uses('優稅貓'))).toEqual([
    expect.objectContaining({
      word: '优税猫',
      count: 8,
      entropy: 3,
      cohesion: expect.closeTo(Math.log2(49 / 8)),
    }),
  ])
})

test('a word is found again once it is hidden from the dictionary', () => {
  expect(found(uses('葡萄'))).toEqual([])
  const dictionary = readStandardDictionary()
  dictionary.add('葡萄', 0)
  expect(found(uses('葡萄'), dictionary)).toMatchObject([{ word: '葡萄' }])
})

test('a line that every page repeats counts once', () => {
  expect(found(BEFORE.map((text) => `${text}\n优税猫`))).toEqual([])
})

test('characters that are as often found apart are no word', () => {
  expect(
    found([
      ...uses('猫狗'),
      ...['猫', '狗'].flatMap((each) => BEFORE.flatMap((end) => uses(each).map((line) => line + end))),
    ]).map(({ word }) => word),
  ).not.toContain('猫狗')
})
