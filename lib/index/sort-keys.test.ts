import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sortKeys } from './sort-keys.ts'
import { startsOf } from './sorted.ts'

test('the radix sort orders keys as comparing their bytes does', () => {
  const word = fc.string({
    unit: fc.constantFrom('a', 'b', '\x01', 'é', '北', '𠀀'),
    minLength: 1,
    maxLength: 6,
  })
  fc.assert(
    fc.property(fc.uniqueArray(word, { maxLength: 600, size: 'max' }), (words) => {
      const keys = words.map((each) => Buffer.from(each))
      const order = sortKeys(Buffer.concat(keys), startsOf(keys.map((key) => key.length)), keys.length)
      expect(Array.from(order, (id) => words[id])).toEqual(keys.toSorted(Buffer.compare).map(String))
    }),
    { seed: 1, numRuns: 40 },
  )
})
