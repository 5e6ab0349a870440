import type { ISql } from 'postgres'
import type { IndexDocument } from '../index/document.ts'
import { extractKeywords } from '../text/keywords.ts'
import { MAX_LENGTHS, PAGE_OVERHEAD_BYTES, type PageMeta } from './page.ts'
import { SiteTemplates } from './site-templates.ts'

/** A page to read, with the size of its text. */
export interface PageRef {
  id: number
  bytes: number
}

/** One query reads about this much, which bounds memory whatever the size of the pages. */
const CHUNK_BYTES = 1024 * 1024

/**
 * The keywords of a page that came as JSON are taken from its title and this many characters. Finding
 * them costs as much a character as indexing does, and no parsing or fetching hides that cost here.
 */
const FED_LEAD_LENGTH = 200

/** Reads pages as the index takes them, leaving out those that no longer exist. */
export async function* readDocuments(
  sql: ISql,
  pages: readonly PageRef[],
): AsyncGenerator<IndexDocument & { id: number }> {
  const templates = new SiteTemplates(sql)
  for (const ids of chunks(pages)) {
    const rows = await sql<PageRow[]>`
      SELECT id, url, origin, title, text, description, aside, comments, keywords, date, crawled_at, type, lang,
        noarchive, nosnippet, anchors, link_score, category
      FROM pages WHERE id = ANY(${ids}::int[]) ORDER BY id`
    for (const row of rows) {
      // Only a page that was read from its source has an aside, empty or not.
      if (row.aside !== null) Object.assign(row, await templates.strip({ ...row, aside: row.aside }))
      yield toDocument(row)
    }
  }
}

function* chunks(pages: readonly PageRef[]): Generator<number[]> {
  let ids: number[] = []
  let bytes = 0
  for (const page of pages) {
    ids.push(page.id)
    bytes += page.bytes + PAGE_OVERHEAD_BYTES
    if (bytes < CHUNK_BYTES) continue
    yield ids
    ids = []
    bytes = 0
  }
  if (ids.length > 0) yield ids
}

interface PageRow {
  id: number
  url: string
  origin: string
  title: string
  text: string
  description: string | null
  aside: string | null
  comments: string | null
  keywords: string[] | null
  date: Date | null
  crawled_at: Date
  type: string | null
  lang: string | null
  noarchive: boolean
  nosnippet: boolean
  anchors: string | null
  link_score: number | null
  category: string | null
}

function keywordsOf({ title, text, aside }: PageRow): string[] {
  return extractKeywords({ title, text: aside === null ? text.slice(0, FED_LEAD_LENGTH) : text })
}

function toDocument(row: PageRow): IndexDocument & { id: number } {
  const meta: PageMeta = { crawledAt: row.crawled_at.getTime() }
  if (row.description) meta.description = row.description.slice(0, MAX_LENGTHS.description)
  if (row.noarchive) meta.noarchive = true
  if (row.nosnippet) meta.nosnippet = true
  if (row.origin === 'import') meta.imported = true
  return {
    id: row.id,
    url: row.url,
    title: row.title.slice(0, MAX_LENGTHS.title),
    text: row.text.slice(0, MAX_LENGTHS.text),
    keywords: row.keywords ?? keywordsOf(row),
    anchors: row.anchors?.slice(0, MAX_LENGTHS.anchors),
    aside: row.aside?.slice(0, MAX_LENGTHS.aside) || undefined,
    comments: row.comments?.slice(0, MAX_LENGTHS.comments) || undefined,
    date: row.date?.getTime(),
    type: row.type ?? undefined,
    lang: row.lang ?? undefined,
    category: row.category ?? undefined,
    linkScore: row.link_score ?? undefined,
    meta,
  }
}
