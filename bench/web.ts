// Crawls a simulated web through three `kill -9`s, and checks the pages, the servers' logs and memory.
// npm run bench -- web [--hosts 500] [--pages 400] [--delay 500]
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { readPostmaster } from '../lib/db/cluster/postmaster.ts'
import { countServed, honestUrls, simulateWeb } from '../test/crawl/simulated-web.ts'
import { cleanUp } from '../test/harness/cleanup.ts'
import { testContext } from '../test/harness/context.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { type Product, runCli, startProduct } from '../test/harness/product.ts'
import { processTree } from './process-tree.ts'

/** By the share of pages served. They come early, so that memory can be watched for the rest. */
const KILLS = [0.05, 0.15, 0.25]

const { values } = parseArgs({
  options: {
    hosts: { type: 'string', default: '500' },
    pages: { type: 'string', default: '400' },
    delay: { type: 'string', default: '500' },
  },
})
const delayMs = Number(values.delay)
const env = { LANSHAN_DATA: tempFolder() }

function ownProcesses(product: Product): number[] {
  return processTree(product.child.pid as number).flatMap(({ pid, name }) =>
    name === 'postgres' ? [] : [pid],
  )
}

function megabytes(pid: number): number {
  try {
    return Math.round(
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024,
    )
  } catch {
    // It has just exited.
    return 0
  }
}

async function killAndRestart(product: Product, postgresToo: boolean): Promise<Product> {
  const postgres = readPostmaster(join(env.LANSHAN_DATA, 'postgres'))?.pid as number
  for (const pid of [...ownProcesses(product), ...(postgresToo ? [postgres] : [])])
    process.kill(pid, 'SIGKILL')
  await product.finished
  return startProduct({ env })
}

try {
  const web = await simulateWeb({ hosts: Number(values.hosts), pages: Number(values.pages), delayMs })
  const honest = honestUrls(web)
  const started = performance.now()
  const seconds = (): string => `${Math.round((performance.now() - started) / 1000)} s`
  // With no worker yet, so that all hosts start together.
  let product = await startProduct({ args: ['web'], env })
  for (const { url } of web) await product.api('POST', '/api/v1/seeds', { url, delayMs, connections: 1 })
  await product.stop()
  product = await startProduct({ env })

  let [kills, tenth, peaks] = [0, 1, [0, 0]]
  let status = { idle: false, documents: 0 }
  while (!status.idle) {
    await sleep(1000)
    const share = countServed(web) / honest.length
    if (share >= KILLS[kills]) {
      product = await killAndRestart(product, ++kills === 2)
      console.log(`${seconds()}: killed${kills === 2 ? ', Postgres too,' : ''} and started again`)
    }
    const now = ownProcesses(product).map(megabytes)
    peaks = peaks.map((peak, at) => Math.max(peak, now[at] ?? 0))
    if (share >= tenth / 10) {
      console.log(`${seconds()}: ${10 * tenth++}% served; peak MB of web ${peaks[0]}, of worker ${peaks[1]}`)
      peaks = [0, 0]
    }
    status = await (await product.api('GET', '/api/v1/status')).json()
  }

  const { sql } = await testContext(env)
  const stored = new Set((await sql`SELECT url FROM pages`).map(({ url }) => url))
  const missing = honest.filter((url) => !stored.has(url))
  const breaches = web.flatMap((host) => host.breaches)
  const check = await runCli(['check'], env)
  console.log(`${seconds()}: idle, after ${web.reduce((sum, host) => sum + host.requests, 0)} requests`)
  console.log(`${honest.length} pages: ${missing.length} missing, ${countServed(web, 2)} served twice`)
  console.log(
    `${status.documents} searchable, ${stored.size - honest.length + missing.length} of them from traps`,
  )
  console.log(`${breaches.length} breaches of politeness; lanshan check exits with ${check.code}`)
  for (const line of [...missing.slice(0, 10), ...breaches.slice(0, 10)]) console.log(line)
  if (missing.length + breaches.length > 0 || check.code !== 0 || status.documents !== stored.size) {
    console.error(product.output())
    process.exitCode = 1
  }
} finally {
  await cleanUp()
}
