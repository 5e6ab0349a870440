import fc from 'fast-check'
import { expect, test } from 'vitest'
import { detach, tidy, weigh } from './strings.ts'

const text = fc.string({ unit: fc.constantFrom(...'a中 \n\t\0\xa0\xad\u200b\u3000\ufeff') })

test('tidying and weighing agree with their plain versions', () => {
  fc.assert(
    fc.property(text, (text) => {
      const shown = [...text].filter((character) => !'\xad\u200b\ufeff'.includes(character)).join('')
      const words = shown.match(/[a中]+/g) ?? []
      expect(tidy(text)).toBe(words.join(' '))
      expect(weigh(words.join(' '))).toBe(words.join(' ').replaceAll('中', 'aaa').length)
    }),
    { seed: 5, numRuns: 1000 },
  )
})

test('a cut leaves no half of a surrogate pair', () => {
  expect(detach('a𠮷', 2).isWellFormed()).toBe(true)
})
