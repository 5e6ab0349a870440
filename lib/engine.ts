/** `lanshan/engine`: the index on its own, with no database, queue or server. See docs/engine.md. */
import type { SegmentSource } from './index/document.ts'
import { Searcher, type SearcherOptions } from './query/searcher.ts'

export { type CheckedSegment, checkSegment } from './index/check-segment.ts'
export type { IndexDocument, SegmentSource, StoredDocument } from './index/document.ts'
export type { WriteOptions, WrittenSegment } from './index/draft.ts'
export { DamagedSegmentError, UnsupportedFormatError } from './index/errors.ts'
export { MAX_DOCUMENT_LENGTH, MAX_SEGMENT_DOCUMENTS } from './index/format.ts'
export { mergeSegments } from './index/merge-segments.ts'
export { type SegmentOptions, writeSegment } from './index/write-segment.ts'
export { QueryLimitError } from './query/parse.ts'
export type { Hit, Searcher, SearcherOptions, TopOptions } from './query/searcher.ts'
export { Lexicon } from './text/lexicon.ts'

export async function openSearcher(
  sources: readonly (string | SegmentSource)[],
  options?: SearcherOptions,
): Promise<Searcher> {
  return new Searcher(sources, options)
}
