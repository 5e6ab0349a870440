import fc from 'fast-check'
import { expect, test } from 'vitest'
import { exactly, stemOf } from '../text/terms.ts'
import { tokenize } from '../text/tokenize.ts'
import { highlightsOf, Marker } from './marks.ts'

const markerOf = (...needles: string[][]) =>
  new Marker(needles.map((parts, word) => ({ parts, word, weight: 1 })))
const marked = (text: string, ...needles: string[][]) =>
  highlightsOf(markerOf(...needles).find(text)).map(([start, end]) => text.slice(start, end))

test.each([
  ['traditional characters', '地鐵下月開通。', ['开通'], ['開通']],
  ['Kangxi radicals', '新的⽅法', ['方法'], ['⽅法']],
  ['full-width letters', 'Ｗｉｎｄｏｗｓ １０', ['window'], ['Ｗｉｎｄｏｗｓ']],
  ['characters outside the basic plane', '😀𠮷野家😀', ['𠮷野'], ['𠮷野']],
  ['a ligature', 'the ﬁles', ['file'], ['ﬁles']],
  ['every form of a stem, and no longer word', 'Logs, logo, catalog, logging', ['log'], ['Logs', 'logging']],
  ['a stem that its word does not begin with', 'dying', ['die'], ['dying']],
  ['one form alone', 'logs and log', [exactly('log')], ['log']],
  ['signs that belong to a word', 'C, C# and C++', ['c++'], ['C++']],
  ['a dot that belongs to a word', 'a net, .NET, ASP.NET', ['.net'], ['.NET', '.NET']],
  ['a part of a model number', '型号abc123', ['123'], ['123']],
  [
    'a phrase across punctuation, and not its words alone',
    'to go; To be, or not',
    ['to', 'be', 'or'],
    ['To be, or'],
  ],
  ['a phrase of two scripts', '支持5G网络，5G手机', ['5g', '网络'], ['5G网络']],
])('marks land on %s', (_, text, parts, expected) => {
  expect(marked(text, parts)).toEqual(expected)
})

test('marks that touch or overlap become one highlight', () => {
  expect(marked('优税猫科技', ['优税'], ['税猫'], ['科技'])).toEqual(['优税猫科技'])
})

test('a word is marked exactly where the tokenizer finds it', () => {
  const pieces = fc.constantFrom(
    ...'log|Logs|logo|ＬＯＧ|ﬁle|files|dying|c|++|#|.|net|5|g|é|\u00ad|本|開|😀|𠮷| | |-'.split('|'),
  )
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 14 }), fc.nat(), (parts, pick) => {
      const text = parts.join('')
      const tokens = tokenize(text)
      fc.pre(tokens.length > 0)
      const term = stemOf(tokens[pick % tokens.length].text)
      const expected = tokens
        .filter((token) => stemOf(token.text) === term)
        .map(({ start, end }) => [start, end])
      expect(
        markerOf([term])
          .find(text)
          .map(({ start, end }) => [start, end]),
      ).toEqual(expected)
    }),
    { seed: 1, numRuns: 3000 },
  )
})
