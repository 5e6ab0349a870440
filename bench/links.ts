// The time and memory that link analysis takes on ten million links, read from Postgres and stored again.
// npm run bench -- links [PAGES] [LINKS_PER_PAGE]
import { join } from 'node:path'
import type { Sql } from 'postgres'
import { readPostmaster } from '../lib/db/cluster/postmaster.ts'
import { computeLinks, saveRanks, saveSignals } from '../lib/links/analyze-links.ts'
import { cleanUp } from '../test/harness/cleanup.ts'
import { testContext } from '../test/harness/context.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { cpuSeconds } from './process-tree.ts'

const [PAGES = 250_000, LINKS_PER_PAGE = 40] = process.argv.slice(2).map(Number)
const SITES = 100
const MENU_LINKS = Math.floor(LINKS_PER_PAGE / 4)

/** A quarter of a page's links are its site's menu. The rest lead anywhere, early pages most, under one of three texts. */
async function fill(sql: Sql): Promise<void> {
  const pages = sql`generate_series(0, ${PAGES - 1}::int) AS n`
  const url = sql`'http://site' || n % ${SITES} || '.invalid/articles/' || n || '.html'`
  const idOf = (number: string) => sql`hashint4extended(${sql(number)}, 0) & 9007199254740991`
  await sql`
    INSERT INTO frontier (id, url, host_id, seed_id, state, reason)
    SELECT ${idOf('n')}, ${url}, n % ${SITES}, 1, 'indexed', 'ok' FROM ${pages}`
  await sql`
    INSERT INTO pages (url, origin, title, text, crawled_at, noarchive, nosnippet, digest)
    SELECT ${url}, 'crawl', '文章 ' || n, repeat('正文', 50), now(), false, false, n FROM ${pages}`
  // The analysis does not use this index, which would take most of the time to fill.
  await sql`DROP INDEX links_targets_idx`
  await sql`
    INSERT INTO links SELECT ${idOf('n')}, targets, anchors FROM ${pages}, LATERAL (
      SELECT array_agg(${idOf('target')}) AS targets,
        array_agg((ARRAY['关于文章 ', 'The article on ', '参见第 '])[1 + n % 3] || target) AS anchors
      FROM (
        SELECT CASE WHEN place < ${MENU_LINKS} THEN n % ${SITES} + place * ${SITES}
          ELSE floor(${PAGES} * random() ^ 2)::int END AS target
        FROM generate_series(0, ${LINKS_PER_PAGE - 1}::int) AS place OFFSET 0) drawn) made`
  await sql`VACUUM ANALYZE frontier, pages, links`
}

try {
  const folder = tempFolder()
  const { sql } = await testContext({ LANSHAN_DATA: folder })
  const postgres = readPostmaster(join(folder, 'postgres'))?.pid as number
  await fill(sql)
  const rows: object[] = []
  async function timed<T>(step: string, work: () => Promise<T>): Promise<T> {
    const [started, own, database] = [performance.now(), process.cpuUsage(), cpuSeconds(postgres)]
    const result = await work()
    const { user, system } = process.cpuUsage(own)
    rows.push({
      step,
      seconds: ((performance.now() - started) / 1000).toFixed(1),
      'own CPU s': ((user + system) / 1e6).toFixed(1),
      'Postgres CPU s': (cpuSeconds(postgres) - database).toFixed(1),
      'peak MB so far': Math.round(process.resourceUsage().maxRSS / 1024),
    })
    return result
  }
  const analysis = await timed('read the links, compute PageRank and link texts', () => computeLinks(sql))
  await timed('store the ranks', () => saveRanks(sql, analysis))
  await timed('update every page (first run only)', () => saveSignals(sql, analysis))
  console.log(`${PAGES} pages, ${PAGES * LINKS_PER_PAGE} links`)
  console.table(rows)
} finally {
  await cleanUp()
}
