import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MAX_MERGED_BYTES, MERGE_FACTOR, nextUpkeep } from './merge-policy.ts'

const MB = 1024 * 1024
const segment = (bytes: number, more = {}) => ({
  bytes,
  documents: 10,
  deleted: 0,
  condition: 'sound' as const,
  ...more,
})

/** Commits segments of these sizes, doing all upkeep after each. */
function simulate(sizes: number[]) {
  const segments: ReturnType<typeof segment>[] = []
  let rewritten = 0
  for (const size of sizes) {
    segments.push(segment(size))
    for (let upkeep = nextUpkeep(segments); upkeep; upkeep = nextUpkeep(segments)) {
      const start = segments.indexOf(upkeep.segments[0])
      const bytes = upkeep.segments.reduce((sum, s) => sum + s.bytes, 0)
      const removed = segments.splice(start, upkeep.segments.length, segment(bytes))
      if (removed.some((s, i) => s !== upkeep?.segments[i])) throw new Error('Only neighbours may be merged.')
      rewritten += bytes
    }
  }
  return { segments, rewrites: rewritten / sizes.reduce((sum, size) => sum + size, 0) }
}

test('commits of any mix of sizes end in few segments, each byte rewritten a few times', () => {
  const size = fc.integer({ min: 18, max: 23 }).map((bits) => 2 ** bits)
  fc.assert(
    fc.property(fc.array(size, { minLength: 50, maxLength: 1000, size: 'max' }), (sizes) => {
      const { segments, rewrites } = simulate(sizes)
      expect(segments.length).toBeLessThan(4 * MERGE_FACTOR)
      expect(rewrites).toBeLessThan(5)
    }),
    { seed: 1, numRuns: 30 },
  )
})

test('no merge passes the size limit, and large segments still get merged', () => {
  const { segments } = simulate(Array(4000).fill(8 * MB))
  expect(Math.max(...segments.map((s) => s.bytes))).toBeLessThanOrEqual(MAX_MERGED_BYTES)
  expect(segments.length).toBeLessThan(40)
})

test('a repair comes before a merge, and a merge before a reindex', () => {
  const small = Array.from({ length: MERGE_FACTOR }, () => segment(1000))
  const [outdated, damaged] = ['outdated', 'damaged'].map((condition) => segment(100 * MB, { condition }))
  expect(nextUpkeep([outdated, damaged, ...small])).toEqual({ kind: 'rebuild', segments: [damaged] })
  expect(nextUpkeep([outdated, ...small])).toEqual({ kind: 'merge', segments: small })
  expect(nextUpkeep([outdated])).toEqual({ kind: 'rebuild', segments: [outdated] })
})

test('a segment is rewritten alone once much of it is deleted', () => {
  expect(nextUpkeep([segment(MB, { deleted: 3 })])).toBeUndefined()
  expect(nextUpkeep([segment(MB, { deleted: 4 })])?.segments).toHaveLength(1)
})
