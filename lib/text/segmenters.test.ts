import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Lexicon } from './lexicon.ts'
import { METHODS, segment } from './segmenters.ts'

const cut = (text, options?) =>
  segment(text, options)
    .map(({ word }) => word)
    .join('/')
const PARTITIONS = METHODS.filter((method) => method !== 'full' && method !== 'ngram')

test.each([
  '这个/门把手/坏/了',
  '请/把/手/拿开',
  '他/把/头/抬起/来',
  '记得/把/门/关上',
  '这个/把手/断/了',
  '车/的/把手/掉/了',
  '抓住/把柄/不放',
  '马云/于/杭州/创业',
])('the default cut is %s', (expected) => {
  expect(cut(expected.replaceAll('/', ''))).toBe(expected)
})

test('forward and reverse matching differ where words overlap', () => {
  const text = '企业要真正具有用工的自主权'
  expect(cut(text, { method: 'forward', maxLength: 2 })).toBe('企业/要/真正/具有/用工/的/自主/权')
  expect(cut(text, { method: 'reverse', maxLength: 2 })).toBe('企业/要/真正/具有/用工/的/自/主权')
  expect(cut('研究生命起源', { method: 'forward', maxLength: 3 })).toBe('研究生/命/起源')
  expect(cut('研究生命起源', { method: 'reverse', maxLength: 3 })).toBe('研究/生命/起源')
  expect(cut('研究生命起源', { method: 'bidirectional', maxLength: 3 })).toBe('研究/生命/起源')
})

test('the full cut lists every word and n-grams ignore the dictionary', () => {
  expect(cut('到北京大学', { method: 'full' })).toBe('到/北京/北京大学/大学')
  expect(cut('北京大学，好', { method: 'ngram' })).toBe('北京/京大/大学/，/好')
  expect(cut('北京大学', { method: 'ngram', maxLength: 3 })).toBe('北京大/京大学')
})

test.each(PARTITIONS)(
  '%s keeps numbers, Latin words and traditional spelling, and knows user words',
  (method) => {
    expect(cut('圖書館有3.5%的C++和ＤＤＲ５ books', { method })).toBe(
      '圖書館/有/3.5%/的/C++/和/ＤＤＲ５/books',
    )
    expect(cut('优税猫科技', { method, lexicon: new Lexicon({ words: ['优税猫'] }) })).toBe('优税猫/科技')
  },
)

test('a user word may mix scripts, but never starts inside a Latin word', () => {
  const lexicon = new Lexicon({ words: ['阑珊OS', 'cat'] })
  expect(cut('用阑珊os concatenate', { lexicon })).toBe('用/阑珊os/concatenate')
})

test('each partition gives the text back, and none has fewer words than the fewest-words cut', () => {
  const han = fc.string({ unit: fc.constantFrom(...'研究生命起源中国人民大学把手的 a1.'), maxLength: 20 })
  const holds = (text) => {
    const fewest = segment(text, { method: 'fewest' }).length
    for (const method of PARTITIONS) {
      const words = segment(text, { method })
      expect(
        words
          .map(({ start, end }) => text.slice(start, end))
          .join('')
          .replace(/\s/g, ''),
      ).toBe(text.replace(/\s/g, ''))
      if (method !== 'jieba') expect(words.length).toBeGreaterThanOrEqual(fewest)
    }
  }
  fc.assert(fc.property(fc.oneof(han, fc.string({ unit: 'binary' })), holds), { seed: 1, numRuns: 300 })
})
