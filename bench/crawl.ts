// From adding a seed until all its pages are searchable, beside Scrapy fetching and parsing the same site.
// npm run bench -- crawl [python|libreoffice|openjdk…] [--alone] [--runs N]
// Needs Debian's python3-scrapy, python3.11-doc, libreoffice-help-zh-cn and openjdk-17-doc.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs, promisify } from 'node:util'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { startProduct } from '../test/harness/product.ts'
import { serveFromMemory } from './crawl/static-site.ts'
import { cpuSeconds } from './process-tree.ts'

const SITES: Record<string, { folder: string; start: string }> = {
  python: { folder: '/usr/share/doc/python3.11/html', start: '' },
  libreoffice: { folder: '/usr/share/libreoffice/help', start: 'zh-CN/' },
  openjdk: { folder: '/usr/share/doc/openjdk-17-jre-headless/api', start: '' },
}
const POLL_MS = 100
/** An operator takes longer than this to type a seed into a running instance. */
const START_UP_MS = 4000

interface Timing {
  pages: number
  wall: number
  cpu: number
}

async function timeScrapy(url: string): Promise<Timing> {
  const script = join(import.meta.dirname, 'peers/scrapy_crawl.py')
  const result = JSON.parse((await promisify(execFile)('/usr/bin/python3', [script, url])).stdout)
  return { pages: result.pages, wall: result.wall_seconds, cpu: result.cpu_seconds }
}

/** On a new data folder with its own Postgres. CPU seconds are those of all its processes. */
async function timeLanshan(url: string): Promise<Timing & { inPostgres: number }> {
  const product = await startProduct({ env: { LANSHAN_DATA: tempFolder() } })
  const pid = product.child.pid as number
  const read = async (path: string) => (await product.api('GET', `/api/v1${path}`)).json()
  await sleep(START_UP_MS)
  const [started, cpu, postgres] = [performance.now(), cpuSeconds(pid), cpuSeconds(pid, 'postgres')]
  const { id } = await (await product.api('POST', '/api/v1/seeds', { url, scope: 'host' })).json()
  for (let last = -1; ; await sleep(POLL_MS)) {
    const { documents } = await read('/status')
    const stalled = documents === last
    last = documents
    if (!stalled && documents > 0) {
      const { activity, progress } = await read(`/seeds/${id}`)
      if (progress.queued > 0 || progress.indexed !== documents) continue
      if (activity === 'crawling') last = -1
      else {
        const wall = (performance.now() - started) / 1000
        const inPostgres = cpuSeconds(pid, 'postgres') - postgres
        const timing = { pages: documents, wall, cpu: cpuSeconds(pid) - cpu, inPostgres }
        await product.stop()
        return timing
      }
    }
  }
}

function describe({ pages, wall, cpu }: Timing): string {
  return `${pages} pages, ${wall.toFixed(1)} s, ${cpu.toFixed(1)} CPU s`
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { alone: { type: 'boolean' }, runs: { type: 'string', default: '1' } },
})
try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(SITES)) {
    if (!SITES[name]) throw new Error(`Choose sites from: ${Object.keys(SITES).join(', ')}.`)
    const url = (await serveFromMemory(SITES[name].folder)) + SITES[name].start
    for (let run = 0; run < Number(values.runs); run++) {
      const ours = await timeLanshan(url)
      console.log(`${name}: Lanshan ${describe(ours)} (Postgres ${ours.inPostgres.toFixed(1)})`)
      if (values.alone) continue
      const theirs = await timeScrapy(url)
      const shares = `${(ours.wall / theirs.wall).toFixed(2)} of its time, ${(ours.cpu / theirs.cpu).toFixed(2)} of its CPU`
      console.log(`${name}: Scrapy ${describe(theirs)}; Lanshan takes ${shares}`)
    }
    await cleanUp()
  }
} finally {
  await cleanUp()
}
