// How long each console screen takes to load in Chromium with 1,000,000 pages and 1,000 seeds.
// npm run build && npm run bench -- console [PAGES]
// LANSHAN_BENCH_DATA names a data folder that is filled once and kept.
import { chromium, type Page, type Request } from 'playwright-core'
import { createSetupLink } from '../lib/accounts/setup-link.ts'
import { indexPending } from '../lib/pipeline/indexer.ts'
import { systemBrowser } from '../scripts/browser.js'
import { cleanUp } from '../test/harness/cleanup.ts'
import { testContext } from '../test/harness/context.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { startProduct } from '../test/harness/product.ts'
import { serveSite } from '../test/harness/site.ts'
import { fillCrawl, fillRecords, LARGEST_SEED } from './large-portal.ts'

const PAGES = Number(process.argv[2] ?? 1_000_000)
const LOADS = 5

function screens(pageUrl: string): string[] {
  return [
    ...['', '?minutes=43200', '/seeds', `/seeds/${LARGEST_SEED}`, '/inspect', `/inspect?url=${pageUrl}`],
    ...[`/inspect?q=北京&url=${pageUrl}`, '/dead-links', `/dead-links?site=${LARGEST_SEED}`, '/words'],
    ...['/words?list=new', '/workbench', '/ranking?q=北京', '/links', '/links?q=北京', '/categories'],
    ...['/promotions', '/searches', '/searches?days=90', '/segments', '/settings', '/accounts', '/audit'],
  ]
}

/** From the start of a fresh navigation until each call of the screen has been answered and drawn. */
async function load(tab: Page, url: string): Promise<{ ms: number; slowest: string }> {
  const calls = new Map<string, Promise<number>>()
  function follow(request: Request): void {
    const { pathname, search } = new URL(request.url())
    if (!pathname.startsWith('/api/') || calls.has(pathname + search)) return
    const sent = performance.now()
    const answered = request.response().then((response) => {
      if (!response?.ok()) throw new Error(`${pathname} answered ${response?.status()}.`)
      return performance.now() - sent
    })
    calls.set(pathname + search, answered)
  }
  await tab.goto('about:blank')
  tab.on('request', follow)
  const started = performance.now()
  await tab.goto(url)
  for (let awaited = -1; awaited < calls.size; ) {
    awaited = calls.size
    await Promise.all(calls.values())
    await tab.waitForFunction(
      () => document.querySelector('main h1') && !document.querySelector('[aria-busy]'),
    )
  }
  const ms = performance.now() - started
  tab.off('request', follow)
  const times = await Promise.all(calls.values())
  const longest = Math.max(...times)
  return {
    ms,
    slowest: `${[...calls.keys()][times.indexOf(longest)].split('?')[0]} ${Math.round(longest)} ms`,
  }
}

const browser = await chromium.launch({ executablePath: systemBrowser(), args: ['--disable-gpu'] })
try {
  const env = { LANSHAN_DATA: process.env.LANSHAN_BENCH_DATA ?? tempFolder() }
  const context = await testContext(env)
  if ((await context.prisma.seed.count()) === 0) {
    const { port } = new URL((await serveSite({})).url)
    await Promise.all([fillCrawl(context.sql, PAGES, port), fillRecords(context.sql, PAGES)])
    await indexPending(context)
    await context.sql`vacuum analyze`
  }

  // The web role alone: with no worker, nothing is crawled.
  const product = await startProduct({ args: ['web'], env, pages: true })
  const tab = await browser.newPage()
  const email = 'admin@example.org'
  const token = new URLSearchParams((await createSetupLink(context, email)).path.split('#')[1]).get('token')
  await tab.request.post(`${product.url}/api/v1/session/setup`, { data: { token, email, password: token } })
  const [page] = await context.sql`select url from pages order by id desc limit 1`
  console.log(await (await product.api('GET', '/api/v1/status')).text())
  console.log('first  median  ms; screen (the slowest call of the median load)')
  for (const screen of screens(page.url)) {
    const loads = []
    for (let turn = 0; turn < LOADS; turn++) loads.push(await load(tab, `${product.url}/admin${screen}`))
    const median = loads.toSorted((a, b) => a.ms - b.ms)[LOADS >> 1]
    const [first, middle] = [loads[0], median].map(({ ms }) => ms.toFixed(0).padStart(5))
    console.log(`${first}   ${middle}  /admin${screen} (${median.slowest})`)
  }
} finally {
  await browser.close()
  await cleanUp()
}
