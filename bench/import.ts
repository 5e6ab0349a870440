// From the first POST of a corpus until all of it is searchable, beside Solr; then how soon one edit shows.
// npm run bench -- import CORPUS.jsonl [--alone]. bench/peers/workload.mjs writes a corpus.
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { type Product, startProduct } from '../test/harness/product.ts'
import { cpuSeconds } from './process-tree.ts'
import { startSolr } from './solr.ts'

const CALL_BYTES = 16 << 20
const POLL_MS = 25
const EDITS = 10

const path = process.argv.find((argument) => argument.endsWith('.jsonl'))
if (!path) throw new Error('Name a corpus: npm run bench -- import CORPUS.jsonl')
const corpus = readFileSync(path)
const calls: Buffer<ArrayBuffer>[] = []
for (let start = 0; start < corpus.length; ) {
  const end = corpus.indexOf('\n', start + CALL_BYTES) + 1 || corpus.length
  calls.push(corpus.subarray(start, end))
  start = end
}

/** Returns a function that prints and returns the seconds since this call. */
function stopwatch(pid: number): (what: string) => number {
  const [started, cpu, postgres] = [performance.now(), cpuSeconds(pid), cpuSeconds(pid, 'postgres')]
  return (what) => {
    const seconds = (performance.now() - started) / 1000
    const inPostgres = cpuSeconds(pid, 'postgres') - postgres
    const used = `${(cpuSeconds(pid) - cpu).toFixed(1)} CPU s${inPostgres ? ` (Postgres ${inPostgres.toFixed(1)})` : ''}`
    console.log(
      `${what}: ${seconds.toFixed(1)} s, ${(corpus.length / 1e6 / seconds).toFixed(1)} MB/s, ${used}`,
    )
    return seconds
  }
}

async function statusWhen(
  product: Product,
  holds: (status: Record<string, number>) => unknown,
): Promise<Record<string, number>> {
  for (; ; await sleep(POLL_MS)) {
    const status = await (await product.api('GET', '/api/v1/status')).json()
    if (holds(status)) return status
  }
}

async function timeLanshan(): Promise<number> {
  const product = await startProduct({ env: { LANSHAN_DATA: tempFolder() } })
  await sleep(2000)
  const lap = stopwatch(product.child.pid as number)
  let pages = 0
  for (const body of calls) {
    const headers = { authorization: `Bearer ${product.token}`, 'content-type': 'application/x-ndjson' }
    const response = await fetch(`${product.url}/api/v1/documents`, { method: 'POST', headers, body })
    if (!response.ok) throw new Error(await response.text())
    pages += (await response.json()).accepted
  }
  lap(`Lanshan, ${pages} pages durable`)
  await statusWhen(product, ({ documents }) => documents === pages)
  const seconds = lap('Lanshan, searchable')
  const { segments, bytes } = await statusWhen(product, ({ idle }) => idle)
  lap(`Lanshan, idle with ${segments} segments of ${(bytes / 1e6).toFixed(0)} MB`)

  const waits: number[] = []
  for (let edit = 1; edit <= EDITS; edit++) {
    await sleep(300)
    const started = performance.now()
    await product.api(
      'POST',
      '/api/v1/documents',
      JSON.stringify({ url: `https://example.org/${edit}`, text: '新' }),
    )
    await statusWhen(product, ({ documents }) => documents === pages + edit)
    waits.push(Math.round(performance.now() - started))
  }
  console.log(`Lanshan, one page from POST until searchable: ${waits.sort((a, b) => a - b).join(', ')} ms`)
  await product.stop()
  return seconds
}

async function timeSolr(): Promise<number> {
  const solr = await startSolr()
  await sleep(2000)
  const lap = stopwatch(solr.pid)
  for (const body of calls) await solr.add(body)
  await solr.commit()
  const { response } = await (await fetch(`${solr.url}/select?q=*:*&rows=0`)).json()
  return lap(`Solr, ${response.numFound} pages searchable`)
}

try {
  const ours = await timeLanshan()
  if (!process.argv.includes('--alone'))
    console.log(`Lanshan is ${((await timeSolr()) / ours).toFixed(2)}x Solr's speed.`)
} finally {
  await cleanUp()
}
