// The latency of /api/v1/search on a quiet server, and on the same server while it crawls, commits and merges.
// Each real query is asked once, at a fixed rate, whether or not the one before has been answered.
// npm run bench -- busy CORPUS.jsonl [--rate SEARCHES_A_SECOND]
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { Agent, request } from 'undici'
import { serveGrowingSite } from '../test/faults/growing-site.ts'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { type Product, startProduct } from '../test/harness/product.ts'
import { printTable } from './engine/table.ts'
import { postCalls, readCalls, statusWhen } from './feed.ts'

const QUERIES = join(process.env.LANSHAN_TEST_DATA ?? '../shared/data', 'queries/zh-multicpr.txt')
const WARM_UP = 600
/** Up to 200 pages a second: what 200 hosts give at a polite pace. */
const CRAWL = { hosts: 10, delayMs: 50 }

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { rate: { type: 'string', default: '50' } },
})
if (positionals.length !== 1) throw new Error('Name a corpus: npm run bench -- busy CORPUS.jsonl')
const dispatcher = new Agent()

/** The 50th and 99th percentiles and the maximum, in milliseconds. */
async function timeSearches({ url }: Product, queries: string[]): Promise<number[]> {
  const first = performance.now()
  const times = await Promise.all(
    queries.map(async (query, at) => {
      await sleep(first + (at * 1000) / Number(values.rate) - performance.now())
      const started = performance.now()
      const { statusCode, body } = await request(`${url}/api/v1/search?q=${encodeURIComponent(query)}`, {
        dispatcher,
      })
      const answer = await body.text()
      if (statusCode !== 200) throw new Error(answer)
      return performance.now() - started
    }),
  )
  times.sort((a, b) => a - b)
  return [0.5, 0.99, 1].map((share) => times[Math.ceil(share * times.length) - 1])
}

/** Counts the merged segments that appear until the returned function is called. */
async function watchMerges(product: Product): Promise<() => number> {
  const merged = new Set<string>()
  async function look(): Promise<void> {
    const { items } = await (await product.api('GET', '/api/v1/segments?limit=100')).json()
    for (const { name, madeBy } of items) if (madeBy === 'merge') merged.add(name)
  }
  await look()
  const [before, timer] = [merged.size, setInterval(look, 1000)]
  return () => {
    clearInterval(timer)
    return merged.size - before
  }
}

try {
  const queries = readFileSync(QUERIES, 'utf8').trimEnd().split('\n')
  const product = await startProduct({ env: { LANSHAN_DATA: tempFolder(), LANSHAN_RATE_LIMIT: '0' } })
  await postCalls(product, readCalls(positionals[0]).calls)
  const { documents } = await statusWhen(product, ({ idle }) => idle)
  // Alternate queries go to each phase, so that both get the same mix of topics.
  const warm = queries.filter((_, at) => at % Math.round(queries.length / WARM_UP) === 0)
  const timed = queries.filter((query) => !warm.includes(query))
  await timeSearches(product, warm)
  const quiet = await timeSearches(
    product,
    timed.filter((_, at) => at % 2 === 0),
  )

  for (let host = 0; host < CRAWL.hosts; host++) {
    const { url } = await serveGrowingSite(`site${host}`, 1_000_000)
    await product.api('POST', '/api/v1/seeds', { url, delayMs: CRAWL.delayMs })
  }
  const begun = await statusWhen(product, (status) => status.documents > documents)
  const merges = await watchMerges(product)
  const busy = await timeSearches(
    product,
    timed.filter((_, at) => at % 2 === 1),
  )
  const crawled = (await statusWhen(product, () => true)).documents - begun.documents

  printTable(`${documents} pages, ${timed.length / 2} searches a phase, ${values.rate} a second`, [
    ['ms', 'median', 'p99', 'slowest'],
    ['quiet', ...quiet],
    [`crawling ${crawled} pages, with at least ${merges()} merges`, ...busy],
    ['ratio', ...busy.map((time, at) => time / quiet[at])],
  ])
} finally {
  await dispatcher.close()
  await cleanUp()
}
