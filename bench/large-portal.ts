// The tables of a large portal, written straight into Postgres. One seed holds half of the pages.
import type { Sql } from 'postgres'
import { urlId } from '../lib/crawl/url.ts'

const SEEDS = 1000
export const LARGEST_SEED = SEEDS
const BATCH = 50_000
const LINKS_PER_PAGE = 5
const WORDS = '北京 大学 图书馆 招生 课程 科研 新闻 通知 实验室 校园 学生 教师 会议 论文 数据 网络'.split(' ')

function seedOf(page: number): number {
  return page % 2 === 0 ? LARGEST_SEED : 1 + ((page >> 1) % (SEEDS - 1))
}

/** Every name under `localhost` is this machine, so all the sites are the one server at `port`. */
function siteUrl(seed: number, port: string): string {
  return `http://site${seed}.localhost:${port}/`
}

/** `pages` indexed URLs with a line of text each, and a fifth as many that wait, are gone or failed. */
export async function fillCrawl(sql: Sql, pages: number, port: string): Promise<void> {
  const known = Math.round(pages * 1.2)
  const sites = Array.from({ length: SEEDS }, (_, at) => siteUrl(at + 1, port))
  await sql`insert into seeds (url) select unnest(${sites}::text[])`
  await sql`create unlogged table made (n int primary key, id bigint, url text, seed int)`
  for (let start = 0; start < known; start += BATCH) {
    const numbers = Array.from({ length: Math.min(BATCH, known - start) }, (_, at) => start + at)
    const urls = numbers.map((page) => `${siteUrl(seedOf(page), port)}page/${page}`)
    await sql`
      insert into made select * from
      unnest(${numbers}::int[], ${urls.map(urlId)}::bigint[], ${urls}::text[], ${numbers.map(seedOf)}::int[])`
  }
  await sql`analyze made`
  await sql`
    insert into frontier (id, url, host_id, seed_id, state, reason, fetched_at)
    select id, url, seed, seed, (array['indexed', 'queued', 'queued', 'queued', 'gone', 'failed'])[kind],
      (array['ok', 'queued', 'queued', 'queued', 'not-found', 'timeout'])[kind],
      case when kind not between 2 and 4 then now() - make_interval(secs => n) end
    from made, lateral (select case when n < ${pages} then 1 else 2 + n % 5 end as kind) as chosen
    order by n`
  await sql`
    insert into links
    select source.id, array_agg(target.id), array_agg('link'::text)
    from made as source cross join generate_series(2, ${LINKS_PER_PAGE + 1}::int) as step
    join made as target on target.n = (source.n + 1) * step % ${known}::int
    where source.n < ${pages} group by source.id`
  await sql`
    insert into pages (url, origin, title, text, keywords, crawled_at, noarchive, nosnippet, digest, category)
    select url, 'crawl', words[1 + n % 16] || words[1 + n / 16 % 16], words[1 + n / 256 % 16] || ' ' || n,
      array[words[1 + n % 16]], now(), false, false, n, words[1 + n % 4]
    from made, (select ${WORDS}::text[] as words) as given where n < ${pages} order by n`
  await sql`insert into page_ranks select id, random(), false from pages`
  await sql`drop table made`
}

/** As many searches as pages, over 90 days; a tenth as many audit entries and dictionary words. */
export async function fillRecords(sql: Sql, pages: number): Promise<void> {
  const series = (count: number) => sql`generate_series(1, ${Math.round(count)}::int) as n`
  await sql`
    insert into searches (at, query, visitor, on_page, hits, showable, took_ms, clicks)
    select now() - interval '90 days' * (1 - n::float8 / ${pages}), '查询 ' || floor(100000 ^ random()), n % 30000, true,
      n % 10, true, random(), n % 2
    from ${series(pages)}`
  await sql`insert into audit_log (actor, method, path, detail) select 'ada', 'POST', '/api/v1/documents', '{}' from ${series(pages / 10)}`
  await sql`
    insert into lexicon_entries (list, key, entry)
    select 'words', '词' || n, jsonb_build_object('word', '词' || n, 'frequency', null, 'tag', null) from ${series(pages / 10)}`
  await sql`insert into categories (name, examples) select unnest(${WORDS.slice(0, 4)}::text[]), '{}'`
  await sql`
    insert into overview_samples
    select date_trunc('minute', now()) - make_interval(mins => n), 60, 8, 4, ${pages}, 1e8, 1e5 from ${series(30 * 24 * 60)}`
}
