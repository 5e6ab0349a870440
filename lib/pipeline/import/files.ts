import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { posix } from 'node:path'
import { pipeline, type Readable } from 'node:stream'
import { pathToFileURL } from 'node:url'
import { createGunzip } from 'node:zlib'
import type { Sql } from 'postgres'
import { describeFileError } from '../../extract/file-error.ts'
import { formatOfFile } from '../../extract/format.ts'
import type { Found } from '../../extract/sources.ts'
import { importFound } from './found.ts'
import { importJsonLines } from './json-lines.ts'
import type { FileReport } from './report.ts'

const READ_BYTES = 1024 * 1024
const ARCHIVE = /\.(?:warc|wet)(?:\.gz)?$/i
const JSON_LINES = /\.(?:jsonl|ndjson)(?:\.gz)?$/i

/** Fails with a clear message unless `path` is there to be read. `-` is standard input. */
export async function assertReadable(path: string): Promise<void> {
  if (path === '-') return
  await stat(path).catch((cause) => {
    throw new Error(`Cannot read ${path}: ${describeFileError(cause)}`)
  })
}

/**
 * Stores the pages of a folder, a WARC file, a document or, failing those, a JSON Lines file. Gives a
 * report for it, and one for each archive or JSON Lines file that lies in a folder.
 */
export async function* importPath(
  sql: Sql,
  path: string,
  baseUrl: string | undefined,
  onProgress: (path: string, accepted: number) => void,
): AsyncGenerator<FileReport> {
  const collections: string[] = []
  const found = await readerOf(path, baseUrl, (other) => {
    if (ARCHIVE.test(other) || JSON_LINES.test(other)) collections.push(other)
  })
  const progress = (accepted: number): void => onProgress(path, accepted)
  yield await (found ? importFound(sql, path, found, progress) : importLines(sql, path, progress))
  for (const collection of collections) yield* importPath(sql, collection, baseUrl, onProgress)
}

// The readers are loaded only when needed, as the parsers behind them are large.
async function readerOf(
  path: string,
  baseUrl: string | undefined,
  passOver: (path: string) => void,
): Promise<AsyncIterable<Found> | undefined> {
  if (path === '-') return undefined
  if ((await stat(path)).isDirectory())
    return (await import('../../extract/sources.ts')).readFolder(path, baseUrl, passOver)
  if (ARCHIVE.test(path)) return (await import('../../extract/warc.ts')).readWarc(path)
  // JSON Lines are often saved as .txt.
  const format = formatOfFile(path)
  return format && format !== 'txt' ? readDocument(path, baseUrl) : undefined
}

async function* readDocument(path: string, baseUrl?: string): AsyncGenerator<Found> {
  const { extractFile, folderUrl } = await import('../../extract/sources.ts')
  const own = pathToFileURL(path).href
  const url = baseUrl ? folderUrl(baseUrl) + posix.basename(own) : own
  yield await extractFile(path, url).then(
    (page) => ({ url, page }),
    (error) => ({ url, error: describeFileError(error) }),
  )
}

async function importLines(
  sql: Sql,
  path: string,
  onProgress: (accepted: number) => void,
): Promise<FileReport> {
  try {
    const report = await importJsonLines(sql, open(path), onProgress)
    return { ...report, rejected: report.rejected.map((rejection) => ({ file: path, ...rejection })) }
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException
    if (!code?.startsWith('Z_')) throw cause
    throw new Error(`${path} is not a whole gzip file (${message}). The pages before the damage were kept.`)
  }
}

function open(path: string): Readable {
  if (path === '-') return process.stdin
  const file = createReadStream(path, { highWaterMark: READ_BYTES })
  // An error in either stream reaches whoever reads the last.
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: READ_BYTES }), () => {}) : file
}
