import { createReadStream } from 'node:fs'
import { pipeline as pipe } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { describeFileError } from '../extract/file-error.ts'
import { FORMAT, FRAME_BYTES, MAGIC, type Manifest, manifestSchema } from './format.ts'

/** A failure whose message already names the file and the cause. */
class BackupError extends Error {}

async function* readFrames(path: string): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: FRAME_BYTES })
  let rest = Buffer.alloc(0)
  let recognised = false
  try {
    for await (const chunk of pipe(file, createGunzip({ chunkSize: FRAME_BYTES }), () => {})) {
      rest = Buffer.concat([rest, chunk])
      if (!recognised) {
        if (rest.length < MAGIC.length) continue
        if (rest.toString('latin1', 0, MAGIC.length) !== MAGIC) throw new Error('it has no backup header')
        recognised = true
        rest = rest.subarray(MAGIC.length)
      }
      while (rest.length >= 4) {
        const length = rest.readUInt32BE()
        if (length > FRAME_BYTES) throw new Error('a frame is too long')
        if (rest.length < 4 + length) break
        yield rest.subarray(4, 4 + length)
        rest = rest.subarray(4 + length)
      }
    }
    if (rest.length > 0) throw new Error('it ends inside a frame')
  } finally {
    file.destroy()
  }
}

export interface BackupReader {
  manifest: Manifest
  /** The COPY text of the manifest's next table. */
  rows(): AsyncGenerator<Buffer>
  /** Checks the end of the file, where the checksum is. */
  finish(): Promise<void>
}

export async function openBackupFile(path: string): Promise<BackupReader> {
  const frames = readFrames(path)
  function damaged(cause: string): BackupError {
    return new BackupError(`${path} is damaged or is not a Lanshan backup: ${cause}.`)
  }
  async function next(): Promise<Buffer | undefined> {
    try {
      return (await frames.next()).value
    } catch (error) {
      const { syscall, message } = error as NodeJS.ErrnoException
      throw syscall ? new BackupError(`Cannot read ${path}: ${describeFileError(error)}`) : damaged(message)
    }
  }

  async function readManifest(): Promise<Manifest> {
    const header = JSON.parse(String(await next()))
    if (header.format > FORMAT) throw new BackupError(`${path} needs a newer Lanshan.`)
    return manifestSchema.parse(header)
  }

  return {
    manifest: await readManifest().catch((error) => {
      throw error instanceof BackupError ? error : damaged('its list of tables is unreadable')
    }),
    async *rows() {
      for (let bytes = await next(); bytes?.length !== 0; bytes = await next()) {
        if (!bytes) throw damaged('it ends inside a table')
        yield bytes
      }
    },
    async finish() {
      if (await next()) throw damaged('it goes on after its last table')
    },
  }
}

/** Reads the whole file, and throws unless it is a sound backup. */
export async function verifyBackupFile(path: string): Promise<void> {
  const backup = await openBackupFile(path)
  for (const _table of backup.manifest.tables) for await (const _rows of backup.rows());
  await backup.finish()
}
