import { join } from 'node:path'
import { type IndexDocument, Lexicon, openSearcher, writeSegment } from '../../lib/engine.ts'
import { createSearchService } from '../../lib/search/service.ts'
import type { Hit, SearchRequest } from '../../lib/search/types.ts'
import type { LexiconEntries } from '../../lib/text/lexicon.ts'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'

/** Pages by name. A string is an untitled page's text. */
export type Pages = Record<string, string | Partial<IndexDocument>>

export const nameOf = ({ url }: { url: string }): string => url.slice(url.lastIndexOf('/') + 1)

export const documentsOf = (pages: Pages): IndexDocument[] =>
  Object.entries(pages).map(([name, page]) => ({
    url: `https://example.org/${name}`,
    title: '',
    text: '',
    ...(typeof page === 'string' ? { text: page } : page),
  }))

export const numbered = (count: number, page: (n: number) => Pages[string], prefix = 'p'): Pages =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${prefix}${n}`, page(n)]))

/** What is highlighted in a hit's title and snippet. */
export const marked = ({ title, snippet, highlights }: Hit): string[] => [
  ...highlights.title.map(([start, end]) => title.slice(start, end)),
  ...highlights.snippet.map(([start, end]) => snippet.slice(start, end)),
]

/** A search service over these pages, with no database. */
export async function serviceOver(pages: Pages, entries?: LexiconEntries) {
  const path = join(tempFolder(), 'pages.seg')
  await writeSegment(path, documentsOf(pages))
  const searcher = await openSearcher([path])
  onCleanUp(() => searcher.close())
  const lexicon = new Lexicon(entries)
  const service = createSearchService(searcher, { lexicon: () => lexicon })
  const ask = (query: string, options?: Partial<SearchRequest>) => service.search({ query, ...options })
  const names = async (query: string, options?: Partial<SearchRequest>) =>
    (await ask(query, options)).hits.map(nameOf)
  return { ...service, searcher, path, ask, names }
}
