import { writeColumns } from './columns.ts'
import type { SegmentSource } from './document.ts'
import { type Drafts, type WriteOptions, type WrittenSegment, withDrafts } from './draft.ts'
import { MAX_SEGMENT_DOCUMENTS } from './format.ts'
import { MERGE_READ_AHEAD, MergeSource } from './merge-source.ts'
import type { PagedWriter } from './paged-writer.ts'
import { Postings } from './postings.ts'
import { Segment } from './segment.ts'
import { startsOf } from './sorted.ts'
import { StoreWriter } from './store.ts'
import { TermUnion } from './term-union.ts'
import { TermWriter } from './term-writer.ts'

export const asSource = (source: string | SegmentSource): SegmentSource =>
  typeof source === 'string' ? { path: source } : source

/** Writes the surviving documents of the sources, in order, as one segment. It streams, a term at a time. */
export function mergeSegments(
  path: string,
  sources: readonly (string | SegmentSource)[],
  options: WriteOptions = {},
): Promise<WrittenSegment> {
  return withDrafts(path, options, (drafts) => mergeInto(drafts, sources))
}

export async function mergeInto(
  drafts: Drafts,
  inputs: readonly (string | SegmentSource)[],
): Promise<WrittenSegment> {
  const segments: Segment[] = []
  try {
    let documents = 0
    const sources = inputs.map(asSource).map(({ path, deleted }, index) => {
      segments.push(Segment.open(path, MERGE_READ_AHEAD))
      const source = new MergeSource(segments[index], new Set(deleted), documents)
      documents += source.size
      return source
    })
    if (documents > MAX_SEGMENT_DOCUMENTS) {
      throw new RangeError(`A segment holds at most ${MAX_SEGMENT_DOCUMENTS} documents, not ${documents}`)
    }
    const draft = drafts.create()
    const store = new StoreWriter(draft.writer)
    for (const source of sources) await store.addFrom(source.segment.store, source.keeps)
    store.finish()
    mergeTerms(draft.writer, sources)
    writeColumns(draft.writer, sources)
    return { documents, bytes: drafts.publish(draft) }
  } finally {
    for (const segment of segments) segment.release()
  }
}

function mergeTerms(file: PagedWriter, sources: readonly MergeSource[]): void {
  const firstDocs = startsOf(sources.map(({ size }) => size))
  const spans = new Int32Array(firstDocs[sources.length])
  for (const [at, source] of sources.entries()) spans.set(source.numbers('span'), firstDocs[at])
  const writer = new TermWriter(file, spans)
  const scratch = new Postings()
  const union = new TermUnion(
    sources.map((source) => source.cursor),
    (cursor) => cursor.next(),
  )
  while (union.next()) {
    for (let at = 0; at < union.size; at++) sources[union.current[at]].copyTerm(writer, scratch)
    const { key, keyLength } = sources[union.current[0]].cursor
    writer.finishTerm(key, 0, keyLength)
  }
  writer.finish()
}
