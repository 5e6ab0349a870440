import { createReadStream } from 'node:fs'
import { pipeline, type Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { createGunzip } from 'node:zlib'
import { AsyncIterReader, WARCParser, type WARCRecord } from 'warcio'
import { robotsDirectives } from './directives.ts'
import { extract, mayBeReadable, refuseLarge } from './index.ts'
import type { Found } from './sources.ts'
import { unpack } from './unpack.ts'

/** Responses, files saved as they are, and the extracted text of a WET file. */
const WITH_CONTENT = new Set(['response', 'resource', 'conversion'])

/** Reads the pages of a WARC file, gzipped or not. Damage ends it with an error, after the pages before it. */
export async function* readWarc(path: string): AsyncGenerator<Found> {
  const [first, second] = await buffer(createReadStream(path, { end: 1 }))
  const file = createReadStream(path)
  const source: Readable = first === 0x1f && second === 0x8b ? pipeline(file, createGunzip(), () => {}) : file
  try {
    for await (const record of new WARCParser(new AsyncIterReader(source, null), {
      keepHeadersCase: false,
    })) {
      if (!record.warcHeaders.statusline.startsWith('WARC/'))
        throw new Error('a record does not start with "WARC/"')
      const found = await readRecord(record)
      if (found) yield found
    }
  } catch (error) {
    yield { url: pathToFileURL(path).href, error: `The archive is damaged: ${(error as Error).message}.` }
  } finally {
    file.destroy()
  }
}

async function readRecord(record: WARCRecord): Promise<Found | undefined> {
  // WARC 1.0's grammar put the address in angle brackets, and wget follows it.
  const address = URL.parse(record.warcTargetURI?.replace(/^<|>$/g, '') ?? '')
  if (!address?.protocol.startsWith('http') || address.pathname === '/robots.txt') return undefined
  const { httpHeaders: http } = record
  if (!WITH_CONTENT.has(record.warcType) || (http && Number(http.statusCode) !== 200)) return undefined
  const url = address.href
  const header = (name: string): string | undefined => http?.headers.get(name) ?? undefined
  const contentType = http ? header('content-type') : (record.warcContentType ?? undefined)
  if (!mayBeReadable(contentType, url)) return undefined
  try {
    refuseLarge(record.warcContentLength)
    const bytes = await bodyOf(record, header('transfer-encoding'), header('content-encoding'))
    const page = await extract({ bytes, url, contentType })
    const stated = robotsDirectives(header('x-robots-tag'))
    if (page.noindex || stated.noindex || page.refresh) return undefined
    page.noarchive ||= stated.noarchive
    page.nosnippet ||= stated.nosnippet
    return { url, page, fetchedAt: Date.parse(record.warcDate ?? '') || undefined }
  } catch (error) {
    return { url, error: (error as Error).message }
  }
}

/** warcio can undo these encodings too, but not Brotli, and with no limit on what they unpack to. */
async function bodyOf(record: WARCRecord, transferEncoding = '', contentEncoding = ''): Promise<Uint8Array> {
  const { limit } = record.reader as unknown as { limit: number }
  const raw = await record.readFully()
  if (raw.length < limit) throw new Error('The archive ends in the middle of this page.')
  const body = /chunked/i.test(transferEncoding)
    ? await new AsyncIterReader([raw], null, true).readFully()
    : raw
  if (/^br$/i.test(contentEncoding)) return unpack(body, 'br')
  // Some archivers unpack the body and keep the header.
  const isPacked = /gzip|deflate/i.test(contentEncoding) && (body[0] === 0x1f || body[0] === 0x78)
  return isPacked ? unpack(body, 'gzip') : body
}
