import { expect, test } from 'vitest'
import { meanMetrics, metricsOf } from './metrics.ts'

const judged = (grades: Record<string, number>) => new Map(Object.entries(grades))

test('each measure follows its definition on a ranking worked out on paper', () => {
  const metrics = metricsOf(['x', 'b', 'zero', 'a'], judged({ a: 2, b: 1, unfound: 3, zero: 0 }))
  expect(metrics.precision10).toBe(0.2)
  expect(metrics.recall).toBeCloseTo(2 / 3)
  expect(metrics.map).toBeCloseTo((1 / 2 + 2 / 4) / 3)
  expect(metrics.mrr).toBe(0.5)
  expect(metrics.ndcg10).toBeCloseTo((0.63093 + 0.86135) / (3 + 1.26186 + 0.5), 4)
})

test('a hit past the tenth counts for recall, MAP and MRR only', () => {
  const metrics = metricsOf([...'bcdefghijk', 'a'], judged({ a: 1 }))
  expect(metrics).toEqual({ precision10: 0, recall: 1, map: 1 / 11, mrr: 1 / 11, ndcg10: 0 })
})

test('a negative grade gains nothing and takes nothing away', () => {
  expect(metricsOf(['a', 'spam'], judged({ a: 1, spam: -2 })).ndcg10).toBe(1)
})

test('a query with no hits, or with nothing relevant, counts as zero in the mean', () => {
  const all = [
    metricsOf(['a'], judged({ a: 1 })),
    metricsOf([], judged({ a: 1 })),
    metricsOf(['a'], judged({ a: 0 })),
  ]
  expect(meanMetrics(all).ndcg10).toBeCloseTo(1 / 3)
})
