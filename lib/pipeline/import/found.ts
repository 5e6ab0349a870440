import type { Sql } from 'postgres'
import type { Found } from '../../extract/sources.ts'
import { MAX_URL_BYTES, type PageInput } from '../page.ts'
import { PageWriter } from './page-writer.ts'
import { isAddress } from './record.ts'
import { type FileReport, MAX_LISTED_REJECTIONS } from './report.ts'

/** Stores what a reader finds in an archive or a folder. Should it break off, the pages so far are kept. */
export async function importFound(
  sql: Sql,
  file: string,
  reader: AsyncIterable<Found>,
  onProgress: (accepted: number) => void,
): Promise<FileReport> {
  const report: FileReport = { accepted: 0, rejected: [], rejectedTotal: 0 }
  const writer = new PageWriter(sql)
  try {
    for await (const found of reader) {
      const page = toPage(found)
      if (typeof page !== 'string') {
        if (writer.add(page)) await writer.flush()
        onProgress(++report.accepted)
      } else if (++report.rejectedTotal <= MAX_LISTED_REJECTIONS) {
        report.rejected.push({ file, url: found.url, error: page })
      }
    }
  } finally {
    await writer.finish()
  }
  return report
}

function toPage(found: Found): PageInput | string {
  if ('error' in found) return found.error
  const { url, page, fetchedAt } = found
  if (!isAddress(url)) return 'The record has no web address.'
  if (Buffer.byteLength(url) > MAX_URL_BYTES) return `The address is longer than ${MAX_URL_BYTES} bytes.`
  const { title, text, aside, comments, description, type, lang, date, noarchive, nosnippet } = page
  if (!(title || text || aside || comments)) return 'It has no text.'
  return {
    url,
    origin: 'import',
    title,
    text,
    aside,
    comments,
    description,
    type,
    lang,
    date,
    noarchive,
    nosnippet,
    crawledAt: fetchedAt,
  }
}
