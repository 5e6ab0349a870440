import fc from 'fast-check'
import { expect, test } from 'vitest'
import { IdTable } from './id-table.ts'

test('an id table answers as a map does, as it grows and where ids share their low bits', () => {
  const id = fc.oneof(
    fc.maxSafeNat(),
    fc.nat(50),
    fc.nat(50).map((high) => high * 2 ** 40),
  )
  const agrees = (ids, others) => {
    const [table, map] = [new IdTable(), new Map()]
    for (const [value, key] of ids.entries()) for (const each of [table, map]) each.set(key, value)
    const asked = [...ids, ...others]
    expect(asked.map((key) => table.get(key))).toEqual(asked.map((key) => map.get(key)))
  }
  fc.assert(fc.property(fc.array(id, { maxLength: 5000, size: 'max' }), fc.array(id), agrees), {
    seed: 1,
    numRuns: 10,
  })
})
