// npm run bench -- portal [--language zh|en] [--data FOLDER], after npm run build.
// Time to the first byte of the result page and of a suggestion on 100,000 pages, one request at a time.
// With --data the imported pages are kept for the next run.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { pinyin } from 'pinyin-pro'
import { Client } from 'undici'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { type Product, runCli, spawnCli, whenRunning } from '../test/harness/product.ts'
import { printTable } from './engine/table.ts'
import { type Language, readQueries, writeRealQueries, writeWorkload } from './engine/workload.ts'

const PAGES = 100_000
/** Of each class of the workload, and of the queries that people typed. */
const QUERIES_PER_CLASS = 150

const { values } = parseArgs({
  options: { language: { type: 'string', default: 'zh' }, data: { type: 'string' } },
})
const language = values.language as Language

function queriesIn(...paths: string[]): string[] {
  const classes = paths.flatMap((path) => [...readQueries(path).values()])
  return classes.flatMap((queries) => queries.slice(0, QUERIES_PER_CLASS).map(({ text }) => text))
}

/** The first few keys of a query: Chinese as characters, pinyin and initials in turn. */
function startOf(query: string, index: number): string {
  const start = query.replace('"', '').slice(0, (language === 'zh' ? 1 : 2) + (index % 4))
  if (language === 'en' || index % 3 === 0) return start
  return pinyin(start, { pattern: index % 3 === 1 ? 'pinyin' : 'first', toneType: 'none', separator: '' })
}

/** How long the thread that answers has been on a core, which other work on the machine does not lengthen. */
const threadMs = ({ child }: Product): number =>
  Number.parseFloat(readFileSync(`/proc/${child.pid}/schedstat`, 'utf8')) / 1e6

/** The median and 95th percentile of the time to the first byte, and then of the thread's time. */
async function time(product: Product, paths: string[]): Promise<number[]> {
  const client = new Client(product.url)
  const samples = { firstByte: [] as number[], thread: [] as number[] }
  for (const path of paths) {
    const [threadBefore, started] = [threadMs(product), performance.now()]
    const response = await client.request({ method: 'GET', path, headers: { 'accept-encoding': 'gzip' } })
    samples.firstByte.push(performance.now() - started)
    await response.body.arrayBuffer()
    samples.thread.push(threadMs(product) - threadBefore)
    if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}.`)
  }
  await client.close()
  return Object.values(samples).flatMap((times) => {
    times.sort((a, b) => a - b)
    return [0.5, 0.95].map((share) => times[Math.floor(share * times.length)])
  })
}

try {
  const folder = tempFolder()
  const workload = writeWorkload(language, folder, 1)
  const env = { LANSHAN_DATA: resolve(values.data ?? join(folder, 'data')) }
  if (!existsSync(env.LANSHAN_DATA)) {
    const lines = readFileSync(workload.corpus, 'utf8').split('\n', PAGES)
    writeFileSync(workload.corpus, lines.join('\n'))
    const imported = await runCli(['import', workload.corpus], env)
    if (imported.code !== 0) throw new Error(imported.stderr)
  }
  const product = await whenRunning(spawnCli(['start'], env), env)
  const { documents } = await product.untilIdle()
  const timed = queriesIn(workload.queries, writeRealQueries(language, folder))
  const warmUp = queriesIn(workload.otherQueries)
  const calls: Record<string, (query: string, index: number) => string> = {
    'result page': (wd) => `/s?${new URLSearchParams({ wd })}`,
    suggestion: (query, index) => `/api/v1/suggest?${new URLSearchParams({ q: startOf(query, index) })}`,
  }
  const rows = []
  for (const [name, pathOf] of Object.entries(calls)) {
    await time(product, warmUp.map(pathOf))
    rows.push([name, ...(await time(product, timed.map(pathOf)))])
  }
  printTable(`${documents} pages (${language}), ${timed.length} requests each, in ms`, [
    ['', 'first byte p50', 'p95', 'thread CPU p50', 'p95'],
    ...rows,
  ])
} finally {
  await cleanUp()
}
