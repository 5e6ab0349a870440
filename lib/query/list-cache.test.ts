import { expect, test } from 'vitest'
import { ListCache } from './list-cache.ts'

test('the cache stays within its budget, and keeps what is used again and again', () => {
  const loaded: string[] = []
  const cache = new ListCache(50_000, (key: string) => {
    loaded.push(key)
    return { key, bytes: key === 'huge' ? 60_000 : 4000 }
  })
  for (let round = 0; round < 200; round++) {
    for (const key of ['hot', `cold ${round}`, 'huge']) expect(cache.get(key, key).key).toBe(key)
    expect(cache.bytes).toBeLessThanOrEqual(50_000)
  }
  expect(loaded.filter((key) => key === 'hot')).toHaveLength(1)
})
