import type { Sql } from 'postgres'
import { checkSegment } from '../index/check-segment.ts'
import type { IndexDocument, SegmentSource } from '../index/document.ts'
import type { WrittenSegment } from '../index/draft.ts'
import type { Files } from '../index/files.ts'
import { mergeSegments } from '../index/merge-segments.ts'
import { writeSegment } from '../index/write-segment.ts'
import { type PageRef, readDocuments } from './documents.ts'

/** The index work that blocks a thread. */
export interface SegmentTasks {
  /** Writes those of the pages that still exist, and returns their ids. */
  write(path: string, pages: PageRef[]): Promise<{ ids: number[]; file: WrittenSegment }>
  merge(path: string, sources: SegmentSource[]): Promise<WrittenSegment>
  /** Verifies every checksum, and returns the ids of the documents. */
  check(path: string): Promise<number[]>
}

/** Does the tasks on the calling thread. `files` is the file layer, which tests make fail. */
export function segmentTasks(sql: Sql, files?: Files): SegmentTasks {
  return {
    async write(path, pages) {
      const ids: number[] = []
      async function* documents(): AsyncGenerator<IndexDocument> {
        for await (const document of readDocuments(sql, pages)) {
          ids.push(document.id)
          yield document
        }
      }
      return { ids, file: await writeSegment(path, documents(), { files }) }
    },
    merge: (path, sources) => mergeSegments(path, sources, { files }),
    check: async (path) => checkSegment(path).ids,
  }
}
