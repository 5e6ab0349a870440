import { join } from 'node:path'
import {
  checkSegment,
  type IndexDocument,
  mergeSegments,
  type SegmentSource,
  writeSegment,
} from 'lanshan/engine'
import { madeUpPages } from './made-up-pages.ts'
import { readCorpus } from './workload.ts'

const SEGMENTS = 10
const SITES = 20

export interface Indexed {
  cpuSeconds: number
  /** The dictionary with its block index, the postings and the positions. */
  listBytes: number
  fileBytes: number
  /** How far resident memory rose above what holding the input took. */
  addedMemory: number
}

async function timeWriting(path: string, pages: Iterable<IndexDocument>): Promise<Indexed> {
  const before = process.memoryUsage.rss()
  let most = before
  function* watched(): Generator<IndexDocument> {
    let count = 0
    for (const page of pages) {
      if (++count % 1000 === 0) most = Math.max(most, process.memoryUsage.rss())
      yield page
    }
  }
  const started = process.cpuUsage()
  const { bytes } = await writeSegment(path, watched())
  const { user, system } = process.cpuUsage(started)
  const addedMemory = Math.max(most, process.memoryUsage.rss()) - before
  const { terms, blockOffsets, blockKeyStarts, blockKeys } = checkSegment(path).sections
  const listBytes = terms + blockOffsets + blockKeyStarts + blockKeys
  return { cpuSeconds: (user + system) / 1e6, listBytes, fileBytes: bytes, addedMemory }
}

export const indexCorpus = ({ corpus, path }: { corpus: string; path: string }): Promise<Indexed> =>
  timeWriting(path, readCorpus(corpus))

export const indexMadeUpPages = (request: {
  corpora: string[]
  pages: number
  path: string
}): Promise<Indexed> => timeWriting(request.path, madeUpPages(request.corpora, request.pages))

export interface Variants {
  /** Ten segments, with a tenth of the documents deleted. */
  split: SegmentSource[]
  /** One segment, whose pages are dealt out to twenty sites. */
  sited: string
  siteFilter: string
}

export async function writeVariants({
  corpus,
  folder,
}: {
  corpus: string
  folder: string
}): Promise<Variants> {
  const pages = readCorpus(corpus).map((page, id) => ({
    ...page,
    id,
    url: page.url.replace(/\/\/[^/]*/, `//site${id % SITES}.example`),
  }))
  const split: SegmentSource[] = []
  const size = Math.ceil(pages.length / SEGMENTS)
  for (let start = 0; start < pages.length; start += size) {
    const [path, part] = [join(folder, `from-${start}.seg`), pages.slice(start, start + size)]
    await writeSegment(path, part)
    split.push({ path, deleted: part.map(({ id }) => id).filter((id) => id % 10 === 0) })
  }
  const sited = join(folder, 'sited.seg')
  await mergeSegments(
    sited,
    split.map(({ path }) => path),
  )
  return { split, sited, siteFilter: 'site:site7.example ' }
}
