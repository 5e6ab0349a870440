import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { type answer, page } from '../crawl/pages.ts'
import { countServed, honestUrls, simulateWeb } from '../crawl/simulated-web.ts'
import { TRAPS } from '../crawl/traps.ts'
import { testContext, testEnvironment } from '../harness/context.ts'
import { type Product, spawnCli, startProduct } from '../harness/product.ts'
import { serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'

const DELAY_MS = 100
const LONG = 600_000

/** A small simulated web, seeded through a web process that outlives the workers. */
async function seededWeb() {
  const env = await testEnvironment()
  const web = await simulateWeb({ hosts: 20, pages: 60, delayMs: DELAY_MS, traps: TRAPS.slice(0, 1) })
  const honest = honestUrls(web)
  const front = await startProduct({ args: ['web'], env })
  for (const { url } of web)
    await front.api('POST', '/api/v1/seeds', { url, delayMs: DELAY_MS, connections: 1 })
  return {
    web,
    worker: (): Promise<Product> => startProduct({ args: ['worker'], env }),
    reach: (share: number) => until(() => countServed(web) >= share * honest.length),
    breaches: () => web.flatMap(({ breaches }) => breaches),
    async expectWhole() {
      const { documents } = await front.untilIdle()
      const stored = await (await testContext(env)).sql`SELECT url FROM pages`
      const urls = new Set(stored.map(({ url }) => url))
      expect(honest.filter((url) => !urls.has(url))).toEqual([])
      expect(documents).toBe(urls.size)
    },
  }
}

test(
  'a crawl that is stopped and started, then shared by two workers, fetches no page twice',
  async () => {
    const { web, worker, reach, breaches, expectWhole } = await seededWeb()
    const first = await worker()
    await reach(0.2)
    await first.stop()
    await Promise.all([worker(), worker()])
    await expectWhole()
    expect(breaches()).toEqual([])
    expect(countServed(web, 2)).toBe(0)
  },
  LONG,
)

test(
  'a crawl whose worker is killed, and the next frozen past its leases, ends whole and polite',
  async () => {
    const { worker, reach, breaches, expectWhole } = await seededWeb()
    const killed = await worker()
    await reach(0.2)
    await killed.kill()
    const frozen = await worker()
    await reach(0.4)
    frozen.child.kill('SIGSTOP')
    try {
      await worker()
      await reach(1)
      // A request that was on its way out at the freeze leaves at the thaw, which no lease can prevent.
      expect(breaches()).toEqual([])
    } finally {
      frozen.child.kill('SIGCONT')
    }
    await expectWhole()
  },
  LONG,
)

test(
  '2,500 pages of 3 MB each are crawled in a small part of that memory',
  async () => {
    const count = 2500
    const padding = Buffer.from(`<!--${'x'.repeat(3e6)}-->`)
    const paths = Array.from({ length: count }, (_, at) => `/page/${at}`)
    const large = Object.fromEntries(
      paths.map((path, at) => {
        // Strings of this length are views into the page, unless they are copied.
        const html = page([`${path}/a-link-that-is-on-this-page-only.png`]).replace(
          'A page',
          `The long title of page ${at}`,
        )
        const serve: ReturnType<typeof answer> = (_, response) => {
          response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).write(html)
          response.end(padding)
        }
        return [path, serve]
      }),
    )
    const site = await serveSite({ '/': page(paths), ...large })
    const crawl = spawnCli(['crawl', site.url, '--json'], await testEnvironment())
    await until(() => site.requests.length >= count, 'the last pages', LONG)
    const peakKilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${crawl.child.pid}/status`, 'utf8'))?.[1]
    expect(Number(peakKilobytes)).toBeLessThan(1_000_000)
    expect(JSON.parse((await crawl.finished).stdout).indexed).toBe(count + 1)
  },
  LONG,
)
