import type { IndexDocument } from './document.ts'
import { type WriteOptions, type WrittenSegment, withDrafts } from './draft.ts'
import { mergeInto } from './merge-segments.ts'
import { Run } from './run.ts'
import { freeBlocks, holdsManyBlocks } from './store.ts'
import { TokenLog } from './token-log.ts'
import { validate } from './validate.ts'

/** Larger runs index no faster. */
const DEFAULT_RUN_BYTES = 112 << 20
/** The token log keeps a term's id in 26 bits and a slot in 28, which a run of this size cannot outgrow. */
const MAX_RUN_BYTES = 512 << 20

export interface SegmentOptions extends WriteOptions {
  /** Documents are inverted in runs of about this much memory, and the runs merged. */
  runBytes?: number
}

/** Indexes documents into one segment file, on the calling thread. The file appears whole and synced, or not at all. */
export function writeSegment(
  path: string,
  documents: Iterable<IndexDocument> | AsyncIterable<IndexDocument>,
  options: SegmentOptions = {},
): Promise<WrittenSegment> {
  const runBytes = Math.min(options.runBytes ?? DEFAULT_RUN_BYTES, MAX_RUN_BYTES)
  return withDrafts(path, options, async (drafts) => {
    const finished: string[] = []
    const log = new TokenLog()
    let draft = drafts.create()
    let run = new Run(draft.writer, log)
    let count = 0

    function add(document: IndexDocument): void {
      validate(document, count + 1)
      if (run.memory > runBytes) {
        run.finish()
        drafts.finish(draft)
        finished.push(draft.path)
        draft = drafts.create()
        run = new Run(draft.writer, log)
      }
      run.add(document, document.id ?? count)
      count++
    }

    // Awaiting each document of a plain iterable would cost a promise apiece.
    if (Symbol.iterator in documents) {
      for (const document of documents) {
        add(document)
        if (holdsManyBlocks()) await freeBlocks()
      }
    } else {
      for await (const document of documents) {
        add(document)
        if (holdsManyBlocks()) await freeBlocks()
      }
    }
    run.finish()
    if (finished.length === 0) return { documents: count, bytes: drafts.publish(draft) }
    drafts.finish(draft)
    return mergeInto(drafts, [...finished, draft.path])
  })
}
