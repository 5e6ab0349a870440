import fc from 'fast-check'
import nodejieba from 'nodejieba'
import { expect, test } from 'vitest'
import { dictionaryWords, jiebaWords } from './jieba-words.ts'

const PIECES =
  '北京 大学 研究 生命 中华人民共和国 的 了 在 和 尚 未 结婚 杭 研 大厦 王 小 明 马 云 手 把 门 上 市 长江'.split(
    ' ',
  )
const run = fc.uniqueArray(fc.constantFrom(...PIECES), { maxLength: 10 }).map((pieces) => pieces.join(''))

test('both cuts agree with the native jieba', () => {
  const agrees = (text) => {
    expect(jiebaWords(text)).toEqual(nodejieba.cut(text, true))
    expect(dictionaryWords(text)).toEqual(nodejieba.cutAll(text).filter((word) => word.length > 1))
  }
  fc.assert(fc.property(run, agrees), { seed: 1, numRuns: 1000 })
})

test('the words of any text give it back, and none is half a character', () => {
  const unit = fc.constantFrom(...'𠮷𠀀野家的こ한侘寂')
  const holds = (text) =>
    jiebaWords(text).join('') === text && jiebaWords(text).every((word) => word.isWellFormed())
  fc.assert(fc.property(fc.string({ unit }), holds), { seed: 1 })
})
