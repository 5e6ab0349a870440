// Time to the first byte of the result page and of a suggestion, over HTTP, one request at a time.
// npm run bench -- portal CORPUS.jsonl QUERIES.txt, after npm run build. bench/peers/workload.mjs writes a corpus.
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { Client } from 'undici'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { type Product, runCli, startProduct } from '../test/harness/product.ts'
import { cpuSeconds } from './process-tree.ts'

const WARM_UP = 500
const TIMED = 1000

const [corpus, queryFile] = ['.jsonl', '.txt'].map((ending) =>
  process.argv.find((name) => name.endsWith(ending)),
)
if (!corpus || !queryFile)
  throw new Error('Name both files: npm run bench -- portal CORPUS.jsonl QUERIES.txt')
const queries = [...new Set(readFileSync(queryFile, 'utf8').split('\n').filter(Boolean))].slice(
  0,
  WARM_UP + TIMED,
)
if (queries.length <= WARM_UP)
  throw new Error(`${queryFile} must have more than ${WARM_UP} different queries.`)

async function time(product: Product, what: string, paths: string[]): Promise<void> {
  const client = new Client(product.url)
  async function firstByte(path: string): Promise<number> {
    const started = performance.now()
    const { statusCode, body } = await client.request({
      method: 'GET',
      path,
      headers: { 'accept-encoding': 'gzip' },
    })
    const ms = performance.now() - started
    await body.arrayBuffer()
    if (statusCode !== 200) throw new Error(`${path} answered ${statusCode}.`)
    return ms
  }
  for (const path of paths.slice(0, WARM_UP)) await firstByte(path)
  const cpuBefore = cpuSeconds(product.child.pid as number)
  const times: number[] = []
  for (const path of paths.slice(WARM_UP)) times.push(await firstByte(path))
  const cpuMs = (1000 * (cpuSeconds(product.child.pid as number) - cpuBefore)) / times.length
  times.sort((a, b) => a - b)
  const at = (share: number): string => times[Math.floor(share * times.length)].toFixed(1)
  console.log(
    `${what}: p50 ${at(0.5)} ms, p95 ${at(0.95)} ms; ${cpuMs.toFixed(1)} ms of CPU each, ${times.length} requests`,
  )
  await client.close()
}

try {
  const env = { LANSHAN_DATA: tempFolder() }
  const imported = await runCli(['import', resolve(corpus)], env)
  if (imported.code !== 0) throw new Error(imported.stderr)
  const product = await startProduct({ env, pages: true })
  console.log(`${(await product.untilIdle()).documents} pages`)
  await time(
    product,
    'result page',
    queries.map((wd) => `/s?${new URLSearchParams({ wd })}`),
  )
  const typed = queries.map((query, index) => query.slice(0, 1 + (index % 4)))
  await time(
    product,
    'suggestion',
    typed.map((q) => `/api/v1/suggest?${new URLSearchParams({ q })}`),
  )
} finally {
  await cleanUp()
}
