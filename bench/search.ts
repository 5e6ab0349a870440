// Searches per CPU second over HTTP, with snippets and highlights, beside Solr and Meilisearch; then suggestions.
// npm run bench -- search [zh|en] [--alone]
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { request } from 'undici'
import { syllablesOf } from '../lib/text/pinyin.ts'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { startProduct } from '../test/harness/product.ts'
import { printTable } from './engine/table.ts'
import { readQueries, writeRealQueries, writeWorkload } from './engine/workload.ts'
import { type Peer, postCalls, readCalls, statusWhen } from './feed.ts'
import { HAS_MEILISEARCH, startMeilisearch } from './meilisearch.ts'
import { cpuSeconds } from './process-tree.ts'
import { startSolr } from './solr.ts'

const CONNECTIONS = 8
/** Enough for the compilers of both Java and Node to have finished. */
const WARM_UP_PASSES = 3
const SUGGESTED_QUERIES = 500

interface Server {
  name: string
  pid: number
  address(query: string): string
  hitsIn(answer: { hits?: unknown[]; response?: { docs: unknown[] } }): unknown[] | undefined
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { alone: { type: 'boolean' } } })
const language = positionals[0] === 'en' ? 'en' : 'zh'
const withQuery = (url: string, query: Record<string, string>): string =>
  `${url}?${new URLSearchParams(query)}`
const textsIn = (path: string): string[] => [
  ...new Set([...readQueries(path).values()].flat().map(({ text }) => text)),
]

async function get(url: string): Promise<object> {
  const { statusCode, body } = await request(url)
  if (statusCode !== 200) throw new Error(`${url} answered ${statusCode}: ${await body.text()}`)
  return body.json() as Promise<object>
}

/** Asks each query once. The CPU time is that of the server and all its children. */
async function ask(server: Server, queries: string[]): Promise<{ rate: number; hits: number }> {
  const before = cpuSeconds(server.pid)
  const waiting = queries.values()
  let hits = 0
  async function connection(): Promise<void> {
    for (const query of waiting) {
      const answer = await get(server.address(query))
      hits += server.hitsIn(answer)?.length ?? 0
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, connection))
  return { rate: queries.length / (cpuSeconds(server.pid) - before), hits: hits / queries.length }
}

const solrServer = ({ url, pid }: Peer): Server => ({
  name: 'Solr',
  pid,
  address: (q) =>
    withQuery(`${url}/select`, {
      // dismax honours quotes and takes every other character as text.
      ...{ q, defType: 'dismax', qf: 'title^2 text', mm: '1', fl: 'url,title,score' },
      ...{ hl: 'true', 'hl.fl': 'title,text', 'hl.fragsize': language === 'zh' ? '100' : '200' },
    }),
  hitsIn: ({ response }) => response?.docs,
})

const meilisearchServer = ({ url, pid }: Peer): Server => ({
  name: 'Meilisearch',
  pid,
  address: (q) =>
    withQuery(`${url}/search`, {
      ...{ q, limit: '10', attributesToRetrieve: 'url,title', attributesToHighlight: 'title,text' },
      ...{ attributesToCrop: 'text', cropLength: '40' },
    }),
  hitsIn: ({ hits }) => hits,
})

/** What is in the box on the way to a query: its first characters, or their pinyin or initials. */
function prefixesOf(query: string): string[] {
  const sounds = syllablesOf(query.slice(0, 3))
  const spelt =
    language === 'zh' ? [sounds.join('').slice(0, 7), sounds.map((sound) => sound[0]).join('')] : []
  return [query.slice(0, 1), query.slice(0, 2), query.slice(0, 4), ...spelt]
}

async function timeSuggestions(url: string, queries: string[]): Promise<void> {
  const suggest = (q: string): Promise<object> => get(withQuery(`${url}/api/v1/suggest`, { q }))
  const started = performance.now()
  await suggest('a')
  const first = performance.now() - started
  await sleep(5000)
  const times: number[] = []
  for (const typed of new Set(queries.slice(0, SUGGESTED_QUERIES).flatMap(prefixesOf))) {
    const sent = performance.now()
    await suggest(typed)
    times.push(performance.now() - sent)
  }
  times.sort((a, b) => a - b)
  const percentiles = [0.5, 0.95, 0.99].map((share) => times[Math.ceil(share * times.length) - 1])
  printTable('Suggestions over HTTP, one at a time, in ms', [
    ['prefixes', 'first after a start', 'p50', 'p95', 'p99'],
    [`${times.length}`, first, ...percentiles],
  ])
}

try {
  const folder = tempFolder()
  const workload = writeWorkload(language, folder, 1)
  const { calls, pages } = readCalls(workload.corpus)
  const real = textsIn(writeRealQueries(language, folder))
  const warmUp = [...textsIn(workload.otherQueries), ...real.filter((_, at) => at % 3 === 0)]
  const timed = [real, textsIn(workload.queries)].map((all) => all.filter((query) => !warmUp.includes(query)))

  const rows: (string | number)[][] = []
  let ours: number[] = []
  async function measure(server: Server): Promise<void> {
    for (let pass = 0; pass < WARM_UP_PASSES; pass++) await ask(server, warmUp)
    const results = [await ask(server, timed[0]), await ask(server, timed[1])]
    if (rows.length === 0) ours = results.map(({ rate }) => rate)
    rows.push([server.name, ...results.flatMap(({ rate, hits }, at) => [rate, ours[at] / rate, hits])])
  }

  const product = await startProduct({ env: { LANSHAN_DATA: tempFolder() } })
  await postCalls(product, calls)
  await statusWhen(product, ({ idle }) => idle, 1000)
  await measure({
    name: 'Lanshan',
    pid: product.child.pid as number,
    address: (q) => withQuery(`${product.url}/api/v1/search`, { q }),
    hitsIn: ({ hits }) => hits,
  })
  await timeSuggestions(product.url, timed[0])
  await product.stop()

  const peers = [[startSolr, solrServer] as const, [startMeilisearch, meilisearchServer] as const]
  for (const [start, serverOf] of peers.slice(0, values.alone ? 0 : HAS_MEILISEARCH ? 2 : 1)) {
    const peer = await start()
    for (const call of calls) await peer.add(call)
    await peer.commit()
    await measure(serverOf(peer))
    await peer.stop()
  }
  const columns = (name: string, at: number): string[] => [`${timed[at].length} ${name}`, 'our lead', 'hits']
  printTable(`Searches per CPU second on ${pages} pages (${language})`, [
    ['server', ...['real queries', 'drawn queries'].flatMap(columns)],
    ...rows,
  ])
  if (!HAS_MEILISEARCH) console.log('\nMeilisearch is not measured: conda-forge builds it for x86 only.')
} finally {
  await cleanUp()
}
