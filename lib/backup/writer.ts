import { randomUUID } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { open, rename, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { FORMAT, FRAME_BYTES, MAGIC, type Manifest, type Table } from './format.ts'

/** Compression sets the pace of a backup, so it runs at its fastest level. */
const GZIP_LEVEL = 1

function frame(bytes: Buffer): Buffer {
  const length = Buffer.alloc(4)
  length.writeUInt32BE(bytes.length)
  return Buffer.concat([length, bytes])
}

async function* framesOf(rows: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pending: Buffer[] = []
  let size = 0
  function* flush(): Generator<Buffer> {
    const bytes = Buffer.concat(pending)
    for (let at = 0; at < size; at += FRAME_BYTES) yield frame(bytes.subarray(at, at + FRAME_BYTES))
    pending = []
    size = 0
  }
  for await (const row of rows) {
    pending.push(row)
    size += row.length
    if (size >= FRAME_BYTES) yield* flush()
  }
  yield* flush()
  yield frame(Buffer.alloc(0))
}

/** Replaces `path` only once the whole backup is on disk. It holds password hashes: mode 0600. */
export async function writeBackupFile(
  path: string,
  manifest: Manifest,
  rowsOf: (table: Table) => Promise<AsyncIterable<Buffer>>,
  signal: AbortSignal,
): Promise<void> {
  async function* content(): AsyncGenerator<Buffer> {
    yield Buffer.from(MAGIC)
    yield frame(Buffer.from(JSON.stringify({ format: FORMAT, ...manifest })))
    for (const table of manifest.tables) yield* framesOf(await rowsOf(table))
  }
  const draft = `${path}.${randomUUID()}.part`
  try {
    const file = createWriteStream(draft, { mode: 0o600, flush: true })
    await pipeline(content, createGzip({ level: GZIP_LEVEL, chunkSize: FRAME_BYTES }), file, { signal })
    await rename(draft, path)
    const folder = await open(dirname(path))
    await folder.sync().finally(() => folder.close())
  } finally {
    await rm(draft, { force: true })
  }
}
