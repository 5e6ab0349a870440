// Indexing and mixed queries as the index grows. A million pages take about 6 GB of disk while they are merged.
// npm run bench -- engine-scale [PAGES…] [--seed N]
import { randomInt } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import type { Indexed } from './engine/indexing.ts'
import type { TimedMix } from './engine/searching.ts'
import { printTable } from './engine/table.ts'
import { lanshan, writeWorkload } from './engine/workload.ts'

const SMALL_CACHE_BYTES = 128 << 20

const percentiles = (sorted: readonly number[]): string =>
  [0.5, 0.99].map((share) => sorted[Math.floor(share * sorted.length)].toFixed(2)).join(' / ')

const { values, positionals } = parseArgs({ options: { seed: { type: 'string' } }, allowPositionals: true })
const seed = Number(values.seed ?? randomInt(100, 10_000))
const sizes = positionals.length > 0 ? positionals.map(Number) : [10_000, 100_000, 1_000_000]

try {
  const folder = tempFolder()
  const workloads = [writeWorkload('en', folder, seed), writeWorkload('zh', folder, seed)]
  const path = join(folder, 'made-up.seg')
  const mix = {
    path,
    queries: workloads.map(({ queries }) => queries),
    otherQueries: workloads.map(({ otherQueries }) => otherQueries),
  }
  const columns = sizes.map((pages) => {
    const corpora = workloads.map(({ corpus }) => corpus)
    const indexed = lanshan<Indexed>('indexMadeUpPages', { corpora, pages, path })
    const timed = lanshan<TimedMix>('timeMix', mix)
    const cramped = lanshan<TimedMix>('timeMix', { ...mix, cacheBytes: SMALL_CACHE_BYTES })
    rmSync(path)
    return {
      pages: pages.toLocaleString('en'),
      'indexing, CPU s': indexed.cpuSeconds,
      'indexing, added memory, MB': indexed.addedMemory / 1e6,
      'file, MB': indexed.fileBytes / 1e6,
      'of which lists, MB': indexed.listBytes / 1e6,
      'opening, ms': timed.openMs,
      'unseen queries, p50 / p99 ms': percentiles(timed.first),
      'asked again, p50 / p99 ms': percentiles(timed.again),
      'unseen, 128 MB cache, p50 / p99 ms': percentiles(cramped.first),
      'searching, peak memory, MB': timed.peakMemory / 1e6,
    }
  })
  const names = Object.keys(columns[0]) as (keyof (typeof columns)[0])[]
  printTable(
    `Made-up pages of about 2 KB, half Chinese and half English; queries of seed ${seed}`,
    names.map((name) => [name, ...columns.map((column) => column[name])]),
  )
} finally {
  await cleanUp()
}
