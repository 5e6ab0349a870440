// From the first POST of a corpus until all of it is searchable, beside Solr and Meilisearch. With --edits,
// also how soon one edit shows. bench/peers/workload.mjs writes a corpus.
// npm run bench -- import CORPUS.jsonl [--alone] [--edits]
import { setTimeout as sleep } from 'node:timers/promises'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { type Product, startProduct } from '../test/harness/product.ts'
import { printTable } from './engine/table.ts'
import { type Peer, postCalls, readCalls, statusWhen } from './feed.ts'
import { HAS_MEILISEARCH, startMeilisearch } from './meilisearch.ts'
import { cpuSeconds } from './process-tree.ts'
import { startSolr } from './solr.ts'

/** Lets a server finish starting before the clock runs. */
const SETTLE_MS = 3000
const EDITS = 10
/** Longer than an idle worker keeps its threads and dictionaries. */
const IDLE_MS = 35_000

const path = process.argv.find((argument) => argument.endsWith('.jsonl'))
if (!path) throw new Error('Name a corpus: npm run bench -- import CORPUS.jsonl')
const { calls, pages } = readCalls(path)
const megabytes = calls.reduce((sum, { length }) => sum + length, 0) / 1e6
const rows: (string | number)[][] = [['until', 'seconds', 'MB/s', 'CPU seconds']]

/** Returns a function that notes and returns the seconds since then. A server's CPU includes its Postgres. */
async function startClock(pid: number): Promise<(what: string) => number> {
  await sleep(SETTLE_MS)
  const [cpu, started] = [cpuSeconds(pid), performance.now()]
  return (what) => {
    const seconds = (performance.now() - started) / 1000
    rows.push([what, seconds, megabytes / seconds, cpuSeconds(pid) - cpu])
    return seconds
  }
}

/** Milliseconds from sending a change until the number of searchable pages shows it. */
async function timeChange(product: Product, change: 1 | -1, key: number): Promise<number> {
  const url = `https://example.org/${key}`
  const { documents } = await statusWhen(product, () => true)
  const started = performance.now()
  await (change > 0
    ? product.api('POST', '/api/v1/documents', JSON.stringify({ url, text: '灯火阑珊' }))
    : product.api('DELETE', `/api/v1/documents?url=${url}`))
  await statusWhen(product, (status) => status.documents === documents + change, 20)
  return Math.round(performance.now() - started)
}

async function timeEdits(product: Product): Promise<void> {
  for (const change of [1, -1] as const) {
    const waits: number[] = []
    for (let key = 0; key < EDITS; key++)
      waits.push(await sleep(300).then(() => timeChange(product, change, key)))
    console.log(`One page ${change > 0 ? 'added' : 'removed'}: ${waits.sort((a, b) => a - b).join(', ')} ms`)
  }
  await sleep(IDLE_MS)
  console.log(`One page added to an idle server: ${await timeChange(product, 1, 0)} ms`)
}

async function timeLanshan(): Promise<number> {
  const product = await startProduct({ env: { LANSHAN_DATA: tempFolder() } })
  const lap = await startClock(product.child.pid as number)
  await postCalls(product, calls)
  lap('Lanshan, durable')
  await statusWhen(product, ({ documents }) => documents === pages)
  const seconds = lap('Lanshan, searchable')
  const { segments, bytes } = await statusWhen(product, ({ idle }) => idle)
  lap(`Lanshan, merged: ${segments} segments, ${Math.round(bytes / 1e6)} MB`)
  if (process.argv.includes('--edits')) await timeEdits(product)
  await product.stop()
  return seconds
}

async function timePeer(name: string, peer: Peer): Promise<number> {
  const lap = await startClock(peer.pid)
  for (const body of calls) await peer.add(body)
  const found = await peer.commit()
  if (found !== pages) throw new Error(`${name} has ${found} of ${pages} pages.`)
  const seconds = lap(`${name}, searchable`)
  await peer.stop()
  return seconds
}

try {
  const ours = await timeLanshan()
  const peers: number[] = []
  if (!process.argv.includes('--alone')) {
    peers.push(await timePeer('Solr', await startSolr()))
    if (HAS_MEILISEARCH) peers.push(await timePeer('Meilisearch', await startMeilisearch()))
    else rows.push(['Meilisearch: not measured, as it is not built for this processor'])
  }
  printTable(`${pages} pages, ${Math.round(megabytes)} MB of JSON Lines`, rows)
  if (peers.length > 0)
    console.log(`\nLanshan is ${(Math.min(...peers) / ours).toFixed(2)}x the faster peer.`)
} finally {
  await cleanUp()
}
