import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { evaluate } from '../../lib/search/evaluation/evaluate.ts'

const FOLDER = resolve(process.env.LANSHAN_TEST_DATA ?? '../shared/data', 'relevance')

test("the default model beats Lucene's best analyzer on every collection, and by 0.02 on average", async () => {
  const lucene: Record<string, Record<string, number>> = JSON.parse(
    readFileSync(join(FOLDER, 'lucene.json'), 'utf8'),
  )
  const leads: number[] = []
  for (const [name, analyzers] of Object.entries(lucene)) {
    const { ndcg10 } = await evaluate(join(FOLDER, name))
    const best = Math.max(...Object.values(analyzers))
    console.log(`${name}: nDCG@10 ${ndcg10.toFixed(4)}, Lucene ${best}`)
    expect.soft(ndcg10, name).toBeGreaterThan(best)
    leads.push(ndcg10 - best)
  }
  expect(leads.reduce((sum, lead) => sum + lead) / leads.length).toBeGreaterThan(0.02)
}, 600_000)
