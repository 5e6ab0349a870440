// What a small instance costs: its start, the command line, and memory and processor time while idle.
// npm run bench -- footprint CORPUS.jsonl, after npm run build. bench/peers/workload.mjs writes a corpus.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { freePort } from '../lib/db/cluster/free-port.ts'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { runCli, spawnCli, startProduct } from '../test/harness/product.ts'
import { megabytes } from './memory.ts'
import { cpuSeconds, processTree } from './process-tree.ts'

const PAGES = 10_000
const RUNS = 5
const QUERY = '如何安装软件包'
/** Long enough for idle threads, connections and a grown worker to be given up. */
const SETTLE_MS = 60_000
const IDLE_MS = 60_000

const corpus = process.argv.find((argument) => argument.endsWith('.jsonl'))
if (!corpus) throw new Error('Name a corpus: npm run bench -- footprint CORPUS.jsonl')
const env = { LANSHAN_DATA: join(tempFolder(), 'data'), PORT: String(await freePort()) }
const origin = `http://127.0.0.1:${env.PORT}`
const paths = { API: `/api/v1/search?q=${QUERY}`, page: `/s?wd=${QUERY}` }

/** `run` may return a step to take once the clock has stopped. */
async function time(what: string, run: () => Promise<(() => unknown) | undefined>): Promise<void> {
  const seconds: number[] = []
  while (seconds.length < RUNS) {
    const started = performance.now()
    const after = await run()
    seconds.push((performance.now() - started) / 1000)
    await after?.()
  }
  const [least, , median] = seconds.sort((a, b) => a - b)
  console.log(`${what}: median ${median.toFixed(2)} s, least ${least.toFixed(2)} s`)
}

async function command(...args: string[]): Promise<undefined> {
  const { code, stderr } = await runCli(args, env)
  if (code !== 0) throw new Error(stderr)
}

async function startAndAsk(path: string): Promise<() => unknown> {
  const server = spawnCli(['start'], env)
  while (!(await fetch(origin + path).catch(() => undefined))?.ok) {
    if (server.child.exitCode !== null) throw new Error(server.output())
    await sleep(20)
  }
  return server.stop
}

async function measureIdle(root: number): Promise<void> {
  await sleep(SETTLE_MS)
  const before = cpuSeconds(root)
  await sleep(IDLE_MS)
  const share = (cpuSeconds(root) - before) / (IDLE_MS / 1000)
  const memory = `PSS ${megabytes(root, 'Pss')} MB, RSS ${megabytes(root, 'Rss')} MB`
  console.log(
    `idle: ${processTree(root).length} processes, ${memory}, ${(100 * share).toFixed(2)}% of a core`,
  )
}

try {
  const first = await startProduct({ env, pages: true })
  const lines = readFileSync(corpus, 'utf8').split('\n', PAGES)
  await first.api('POST', '/api/v1/documents', lines.join('\n'))
  console.log(`${(await first.untilIdle()).documents} pages`)
  for (const path of Object.values(paths)) await fetch(origin + path)
  await measureIdle(first.child.pid as number)
  await time('lanshan search, beside a running server', () => command('search', QUERY))
  await first.stop()

  await time('lanshan search, alone', () => command('search', QUERY))
  await time('lanshan --help', () => command('--help'))
  for (const [name, path] of Object.entries(paths)) {
    await time(`a start until the first answer of the ${name}`, () => startAndAsk(path))
  }
} finally {
  await cleanUp()
}
