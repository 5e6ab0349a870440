import fc from 'fast-check'
import { expect, test } from 'vitest'
import { jieba } from './jieba.ts'
import { loadExcerpt } from './jieba-excerpt.ts'

test('an excerpt of the word list cuts its text as the whole list does', () => {
  const pieces =
    '北京 大学 生 研究 生命 起源 结合 成 分子 的 和 尚未 云计算 区块链 蓝翔 小明 杭研 大厦 𠮷 龘'.split(' ')
  const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 30 })
  const texts = fc.sample(text, { seed: 3, numRuns: 25 }).map((parts) => parts.join(''))
  const cuts = (cutter, run) => [cutter.cut(run, true), cutter.cutAll(run)]
  const whole = texts.map((run) => cuts(jieba(), run))
  expect(texts.map((run) => cuts(loadExcerpt(run), run))).toEqual(whole)
})
