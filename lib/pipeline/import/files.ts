import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { pipeline, type Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import type { Sql } from 'postgres'
import { importJsonLines } from './json-lines.ts'

export interface FileReport {
  accepted: number
  /** `line` for JSON Lines, and `url` for a record of a WARC file or a file of a folder. */
  rejected: { file: string; line?: number; url?: string; error: string }[]
  rejectedTotal: number
}

const READ_BYTES = 1024 * 1024

/** Fails with a clear message unless `path` is there to be read. `-` is standard input. */
export async function assertReadable(path: string): Promise<void> {
  if (path === '-') return
  await stat(path).catch((cause) => {
    throw new Error(
      `Cannot read ${path}: ${cause.code === 'ENOENT' ? 'no such file or folder' : cause.code}.`,
    )
  })
}

/** Stores the pages of one file. */
export async function importFile(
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
