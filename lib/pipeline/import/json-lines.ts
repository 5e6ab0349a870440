import type { Sql } from 'postgres'
import { splitLines } from './lines.ts'
import { PageWriter } from './page-writer.ts'
import { parseLine } from './record.ts'
import { type ImportReport, MAX_LISTED_REJECTIONS } from './report.ts'

/** Holds the longest text that a page may have, even with every character escaped. */
const MAX_LINE_BYTES = 64 * 1024 * 1024

/** Stores the pages of a JSON Lines stream. Should the stream break off, those before the break are kept. */
export async function importJsonLines(
  sql: Sql,
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  onProgress: (accepted: number) => void = () => {},
): Promise<ImportReport> {
  const report: ImportReport = { accepted: 0, rejected: [], rejectedTotal: 0 }
  const writer = new PageWriter(sql)
  let line = 0
  try {
    for await (const lines of splitLines(chunks, MAX_LINE_BYTES)) {
      for (const bytes of lines) {
        line++
        const page = bytes ? parseLine(bytes) : 'The line is longer than 64 MB.'
        if (typeof page === 'string') {
          if (++report.rejectedTotal <= MAX_LISTED_REJECTIONS) report.rejected.push({ line, error: page })
        } else if (page) {
          report.accepted++
          if (!writer.add(page)) continue
          await writer.flush()
          onProgress(report.accepted)
        }
      }
    }
  } finally {
    await writer.finish()
  }
  return report
}
