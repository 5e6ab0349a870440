// Searches a second on one web process and on all cores, and what a crowd that cannot be served gets.
// npm run bench -- overload CORPUS.jsonl QUERIES.tsv. bench/peers/workload.mjs writes both.
import { readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { resolve } from 'node:path'
import { Client } from 'undici'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { type Product, runCli, startProduct } from '../test/harness/product.ts'
import { megabytes } from './memory.ts'
import { cpuSeconds } from './process-tree.ts'

const WARM_UP_SECONDS = 12
const TIMED_SECONDS = 10
const FEW_CLIENTS = 32
const CROWD = 4000

const [corpus, queryFile] = ['.jsonl', '.tsv'].map((end) => process.argv.find((name) => name.endsWith(end)))
if (!corpus || !queryFile) throw new Error('Name both: npm run bench -- overload CORPUS.jsonl QUERIES.tsv')
const paths = readFileSync(queryFile, 'utf8')
  .trim()
  .split('\n')
  .map((line) => `/api/v1/search?${new URLSearchParams({ q: line.split('\t')[1] })}`)

/** Each client asks again as soon as it is answered. Returns the waits in milliseconds, by status. */
async function press({ url }: Product, clients: number, seconds: number): Promise<Map<string, number[]>> {
  const waits = new Map<string, number[]>()
  const end = performance.now() + seconds * 1000
  async function keepAsking(): Promise<void> {
    const client = new Client(url)
    for (let started = performance.now(); started < end; started = performance.now()) {
      const path = paths[Math.floor(Math.random() * paths.length)]
      const status = await client.request({ method: 'GET', path }).then(
        ({ statusCode, body }) => body.dump().then(() => String(statusCode)),
        (error) => error.code,
      )
      if (!waits.has(status)) waits.set(status, [])
      waits.get(status)?.push(performance.now() - started)
    }
    await client.close()
  }
  await Promise.all(Array.from({ length: clients }, keepAsking))
  return waits
}

async function report(product: Product, what: string, clients: number): Promise<void> {
  const root = product.child.pid as number
  const [started, cpu] = [performance.now(), cpuSeconds(root)]
  const waits = await press(product, clients, TIMED_SECONDS)
  const seconds = (performance.now() - started) / 1000
  const cores = ((cpuSeconds(root) - cpu) / seconds).toFixed(2)
  console.log(`${what}, ${clients} clients: ${cores} cores, PSS ${megabytes(root, 'Pss')} MB`)
  for (const [status, times] of waits) {
    times.sort((a, b) => a - b)
    const [p50, p99] = [0.5, 0.99].map((share) => Math.round(times[Math.floor(share * times.length)]))
    console.log(`  ${status}: ${Math.round(times.length / seconds)} a second, p50 ${p50} ms, p99 ${p99} ms`)
  }
}

try {
  const env = { LANSHAN_DATA: tempFolder() }
  const imported = await runCli(['import', resolve(corpus)], env)
  if (imported.code !== 0) throw new Error(imported.stderr)
  for (const processes of new Set([1, availableParallelism()])) {
    const product = await startProduct({ env: { ...env, LANSHAN_WEB_PROCESSES: String(processes) } })
    await product.untilIdle()
    await press(product, FEW_CLIENTS, WARM_UP_SECONDS)
    for (const clients of [FEW_CLIENTS, CROWD]) await report(product, `web processes: ${processes}`, clients)
    await product.stop()
  }
} finally {
  await cleanUp()
}
