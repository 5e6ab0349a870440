import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Dictionary, standardDictionary } from './dictionary.ts'
import { likeliestCuts } from './likeliest-path.ts'

const word = (maxLength) => fc.string({ unit: fc.constantFrom(...'天地人'), minLength: 1, maxLength })
const entries = fc.array(fc.tuple(word(4), fc.nat(50)))

function dictionaryOf(list) {
  const dictionary = new Dictionary(list.length * 4)
  for (const [text, frequency] of list) dictionary.add(text, frequency)
  return dictionary
}

test('a dictionary answers as a map does', () => {
  const agrees = (list, probe) => {
    const [dictionary, map] = [dictionaryOf(list), new Map(list)]
    for (const text of [probe, ...map.keys()]) expect(dictionary.frequency(text)).toBe(map.get(text) ?? 0)
  }
  fc.assert(fc.property(entries, word(5), agrees), { seed: 1 })
})

test('the likeliest cut is as likely as the best of all cuts', () => {
  const agrees = (list, text) => {
    const dictionary = dictionaryOf(list)
    const chance = (piece) =>
      (dictionary.frequency(piece) || Number(piece.length === 1)) / (dictionary.total + 1)
    const best = (rest) =>
      rest
        ? Math.max(...[...rest].map((_, at) => chance(rest.slice(0, at + 1)) * best(rest.slice(at + 1))))
        : 1
    const cuts = likeliestCuts(dictionary, text)
    const found = cuts.reduce((product, end, at) => product * chance(text.slice(cuts[at - 1], end)), 1)
    expect(found / best(text)).toBeCloseTo(1, 9)
  }
  fc.assert(fc.property(entries, word(8), agrees), { seed: 1 })
})

test('the standard dictionary holds the frequencies and tags of the jieba list', () => {
  const dictionary = standardDictionary()
  expect([dictionary.frequency('数据库'), dictionary.tag('数据库')]).toEqual([625, 'n'])
  expect([dictionary.has('自主权'), dictionary.has('北京大'), dictionary.has('')]).toEqual([
    true,
    false,
    false,
  ])
})
