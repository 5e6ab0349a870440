import { hash } from 'node:crypto'
import type { ISql } from 'postgres'
import { MAX_URL_BYTES, type PageInput, type PageOrigin, type PageSignals } from './page.ts'

// Each function here takes a client or a transaction. Triggers on `pages` tell the indexer.

export interface SavedPage {
  id: number
  url: string
  changed: boolean
}

/** Stores pages by URL, the last of each winning. An unchanged page is not written or indexed again. */
export async function savePages(sql: ISql, pages: readonly PageInput[]): Promise<SavedPage[]> {
  const rows = new Map(pages.map(toRow).map((row) => [row.url, row]))
  if (rows.size === 0) return []
  const stored = await sql<{ id: number; url: string; digest: string }[]>`
    SELECT id, url, digest FROM pages WHERE url = ANY(${[...rows.keys()]}::text[])`
  const unchanged = stored.filter(({ url, digest }) => rows.get(url)?.digest === digest)
  for (const { url } of unchanged) rows.delete(url)
  const written = rows.size > 0 ? await upsert(sql, [...rows.values()]) : []
  return [
    ...unchanged.map(({ id, url }) => ({ id, url, changed: false })),
    ...written.map(({ id, url }) => ({ id, url, changed: true })),
  ]
}

/** Removes pages, only those of `origin` if it is given, and returns how many there were. */
export async function removePages(sql: ISql, urls: readonly string[], origin?: PageOrigin): Promise<number> {
  if (urls.length === 0) return 0
  const { count } = await sql`
    DELETE FROM pages WHERE id IN (
      SELECT id FROM pages
      WHERE url = ANY(${urls}::text[]) AND origin = coalesce(${origin ?? null}, origin)
      ORDER BY url FOR UPDATE)`
  return count
}

/** Returns how many pages changed. Each of them is indexed again. */
export async function setSignals(sql: ISql, signals: readonly PageSignals[]): Promise<number> {
  const { count } = await sql`
    WITH changed AS (
      SELECT page.id, next.*
      FROM jsonb_array_elements(${toJson(signals)}::text::jsonb) AS given
      JOIN pages page ON page.id = (given->>'id')::int
      CROSS JOIN LATERAL (SELECT
        CASE WHEN given ? 'anchors' THEN given->>'anchors' ELSE page.anchors END AS anchors,
        CASE WHEN given ? 'linkScore' THEN (given->>'linkScore')::real ELSE page.link_score END AS link_score,
        CASE WHEN given ? 'category' THEN given->>'category' ELSE page.category END AS category) next
      WHERE (page.anchors, page.link_score, page.category)
        IS DISTINCT FROM (next.anchors, next.link_score, next.category)
      ORDER BY page.url FOR NO KEY UPDATE OF page)
    UPDATE pages SET anchors = changed.anchors, link_score = changed.link_score, category = changed.category
    FROM changed WHERE pages.id = changed.id`
  return count
}

/** Whether a URL is stored and, if so, whether its latest version has been committed to the index. */
export async function pageState(sql: ISql, url: string): Promise<'absent' | 'pending' | 'indexed'> {
  const [page] = await sql<{ pending: boolean }[]>`
    SELECT EXISTS (SELECT FROM page_changes WHERE page_id = pages.id) AS pending
    FROM pages WHERE url = ${clean(url)}`
  if (!page) return 'absent'
  return page.pending ? 'pending' : 'indexed'
}

interface Row {
  url: string
  text: string
  digest: string
  /** All other fields, as JSON. The text is most of the bytes, and travels apart to spare it the parser. */
  fields: string
  crawledAt: number
}

function toRow({ text, crawledAt = Date.now(), ...rest }: PageInput): Row {
  if (Buffer.byteLength(rest.url) > MAX_URL_BYTES) {
    throw new RangeError(`A URL is longer than ${MAX_URL_BYTES} bytes: ${rest.url.slice(0, 80)}…`)
  }
  const fields = toJson(rest)
  const digest = hash('sha1', Buffer.from(fields + text, 'utf16le'), 'base64')
  return { url: clean(rest.url), text: text.replaceAll('\0', ' '), digest, fields, crawledAt }
}

/** Postgres holds neither U+0000 nor half a surrogate pair. */
function clean(text: string): string {
  return text.replaceAll('\0', ' ').toWellFormed()
}

/** A replacer makes JSON.stringify several times slower, and both kinds of character show as `\u`. */
function toJson(value: object): string {
  const json = JSON.stringify(value)
  if (!json.includes('\\u')) return json
  return JSON.stringify(value, (_key, part) => (typeof part === 'string' ? clean(part) : part))
}

// Rows are locked in URL order, here and above, so that two batches cannot deadlock.
// An existing page brings its id, because a conflict would otherwise use up a new one each time.
function upsert(sql: ISql, rows: Row[]): Promise<{ id: number; url: string }[]> {
  rows.sort((a, b) => (a.url < b.url ? -1 : 1))
  return sql`
    INSERT INTO pages AS old (id, url, origin, title, text, description, aside, comments, keywords, date,
      crawled_at, type, lang, noarchive, nosnippet, anchors, link_score, category, digest)
    SELECT coalesce((SELECT id FROM pages WHERE url = f.url), nextval('pages_id_seq')),
      f.url, f.origin, f.title, given.text, f.description, f.aside, f.comments, f.keywords,
      to_timestamp(f.date / 1000), to_timestamp(given.crawled_at / 1000), f.type, f.lang,
      f.noarchive IS TRUE, f.nosnippet IS TRUE, f.anchors, f."linkScore", f.category, given.digest
    FROM unnest(
      ${rows.map((row) => row.text)}::text[], ${rows.map((row) => row.fields)}::text[],
      ${rows.map((row) => row.digest)}::text[], ${rows.map((row) => row.crawledAt)}::float8[]
    ) AS given (text, fields, digest, crawled_at),
    json_to_record(given.fields::json) AS f (url text, origin text, title text, description text, aside text,
      comments text, keywords text[], date float8, type text, lang text, noarchive boolean,
      nosnippet boolean, anchors text, "linkScore" real, category text)
    ON CONFLICT (url) DO UPDATE SET
      (origin, title, text, description, aside, comments, keywords, date, crawled_at, type, lang,
        noarchive, nosnippet, digest) =
      (excluded.origin, excluded.title, excluded.text, excluded.description, excluded.aside,
        excluded.comments, excluded.keywords, excluded.date, excluded.crawled_at, excluded.type,
        excluded.lang, excluded.noarchive, excluded.nosnippet, excluded.digest),
      anchors = coalesce(excluded.anchors, old.anchors),
      link_score = coalesce(excluded.link_score, old.link_score),
      category = coalesce(excluded.category, old.category)
    RETURNING id, url`
}
