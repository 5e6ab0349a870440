// Every other feature through the page, the API and the command line, at a usual size and ten times that.
// npm run bench -- features CORPUS.jsonl, after npm run build. bench/peers/workload.mjs writes a Chinese corpus.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { type Product, runCli, startProduct } from '../test/harness/product.ts'
import { printTable } from './engine/table.ts'
import { readCorpus, readQueries, writeRealQueries } from './engine/workload.ts'
import { statusWhen } from './feed.ts'

const USUAL_PAGES = 10_000
const QUERIES_A_ROW = 40

/** Each is asked with queries that no other row has used. */
const SEARCHES = {
  'page: results': '/s?wd=',
  'page: results 991 to 1,000': '/s?pn=990&wd=',
  'page: newest first': '/s?sort=date&wd=',
  'page: RSS': '/feed?wd=',
  "API: SearXNG's answer": '/search?format=json&q=',
  'API: 100 hits': '/api/v1/search?limit=100&q=',
  'API: explained': '/api/v1/search?explain=true&q=',
  'API: model tfidf': '/api/v1/search?model=tfidf&q=',
  'API: model inference': '/api/v1/search?model=inference&q=',
  'API: model boolean': '/api/v1/search?model=boolean&q=',
  'API: hubs and authorities': '/api/v1/links/hits?q=',
}
/** Each is asked with a page's address. */
const LOOK_UPS = {
  'page: snapshot': '/snapshot?wd=中国&url=',
  'page: similar pages': '/s?similar=',
  'API: inspect': '/api/v1/inspect?url=',
}

const corpus = process.argv.find((argument) => argument.endsWith('.jsonl'))
if (!corpus) throw new Error('Name a corpus: npm run bench -- features CORPUS.jsonl')
const allPages = readCorpus(corpus)
const rows = new Map<string, number[]>()

async function time(name: string, run: () => Promise<unknown>, runs = 1): Promise<void> {
  const started = performance.now()
  await run()
  rows.set(name, [...(rows.get(name) ?? []), (performance.now() - started) / runs])
}

async function call(product: Product, method: string, path: string, body?: unknown): Promise<void> {
  const response = await product.api(method, path, body)
  const answer = await response.text()
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${answer}`)
}

async function timeGets(product: Product, paths: Record<string, string>, values: string[]): Promise<void> {
  for (const [name, path] of Object.entries(paths)) {
    async function askSome(): Promise<void> {
      for (const value of values.splice(0, QUERIES_A_ROW))
        await call(product, 'GET', path + encodeURIComponent(value))
    }
    await askSome()
    await time(name, askSome, QUERIES_A_ROW)
  }
}

async function measure(scale: number): Promise<void> {
  const folder = tempFolder()
  const env = { LANSHAN_DATA: join(folder, 'data') }
  const command = (name: string, args: string[], settings = env): Promise<void> =>
    time(`CLI: ${name}`, async () => {
      const { code, stderr } = await runCli(args, settings)
      if (code !== 0) throw new Error(stderr)
    })
  const pages = allPages.slice(0, scale * USUAL_PAGES)
  if (pages.length < scale * USUAL_PAGES) throw new Error(`The corpus has only ${pages.length} pages.`)
  const text = pages.map((page) => page.text).join('\n')
  const [lines, files, backup] = ['pages.jsonl', 'files', 'backup.gz'].map((name) => join(folder, name))
  writeFileSync(lines, pages.map((page) => JSON.stringify(page)).join('\n'))
  await command('import', ['import', lines])

  const product = await startProduct({ env, pages: true })
  await statusWhen(product, ({ idle }) => idle)
  const queries = readQueries(writeRealQueries('zh', folder)).get('long') ?? []
  await timeGets(
    product,
    SEARCHES,
    queries.map((query) => query.text),
  )
  await timeGets(
    product,
    LOOK_UPS,
    pages.filter((_, at) => at % (40 * scale) === 0).map(({ url }) => url),
  )
  const analyse = (): Promise<void> =>
    call(product, 'POST', '/api/v1/analyze', { text: text.slice(0, 500 * scale) })
  await analyse()
  await time('API: analyse 500 characters', analyse)
  const words = Array.from({ length: 10_000 * scale }, (_, at) => `词${at.toString(36)}语`).join('\n')
  await time('API: import 10,000 words', () => call(product, 'POST', '/api/v1/words/import', words))
  await time('API: export them', () => call(product, 'GET', '/api/v1/words/export'))

  await command('search', ['search', '如何安装软件包'])
  await command('analyse 500 characters', ['analyze', text.slice(0, 500 * scale)])
  mkdirSync(files)
  const names = pages.slice(0, 100 * scale).map((page, at) => {
    writeFileSync(
      join(files, `${at}.html`),
      `<meta charset="utf-8"><title>${page.title}</title><p>${page.text}`,
    )
    return join(files, `${at}.html`)
  })
  await command('extract 100 files', ['extract', ...names])
  await command('check', ['check'])
  await command('reindex', ['reindex'])
  await command('backup', ['backup', backup])
  await product.stop()
  await command('restore', ['restore', backup], { LANSHAN_DATA: join(folder, 'restored') })
  await cleanUp()
}

try {
  for (const scale of [1, 10]) await measure(scale)
  printTable('Mean milliseconds', [
    ['', '10,000 pages', 'ten times the pages and input'],
    ...[...rows].map(([name, times]) => [name, ...times]),
  ])
} finally {
  await cleanUp()
}
