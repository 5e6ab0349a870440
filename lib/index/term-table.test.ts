import fc from 'fast-check'
import { expect, test } from 'vitest'
import { TermTable } from './term-table.ts'

test('the table numbers words and pairs as a Map does, while it grows', () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', '1', 'é', 'я'), minLength: 1, maxLength: 11 })
  const pair = fc
    .tuple(fc.nat(60), fc.nat(60))
    .map((codes) => String.fromCodePoint(...codes.map((code) => 0x4e00 + code)))
  const [table, ids] = [new TermTable(), new Map()]
  for (const term of fc.sample(fc.oneof(word, pair), { seed: 1, numRuns: 20_000 })) {
    const codes = Int32Array.from(term, (character) => character.codePointAt(0))
    if (!ids.has(term)) ids.set(term, ids.size)
    expect(codes[0] >= 0x4e00 ? table.pair(codes, 0) : table.word(codes, 0, codes.length)).toBe(ids.get(term))
  }
})
