import fc from 'fast-check'
import { expect, test } from 'vitest'
import { splitLines } from './lines.ts'

test('lines are the same however the bytes are cut into chunks', async () => {
  const chunk = fc.string({ unit: fc.constantFrom('a', 'b', '\n'), maxLength: 12 })
  await fc.assert(
    fc.asyncProperty(fc.array(chunk), async (chunks) => {
      const found: (string | undefined)[] = []
      for await (const lines of splitLines(
        chunks.map((text) => Buffer.from(text)),
        5,
      )) {
        for (const line of lines) found.push(line?.toString())
      }
      const expected = chunks.join('').split('\n')
      if (expected.at(-1) === '') expected.pop()
      expect(found).toEqual(expected.map((line) => (line.length > 5 ? undefined : line)))
    }),
    { seed: 1 },
  )
})
