import { promisify } from 'node:util'
import { brotliDecompress, unzip } from 'node:zlib'
import { UnreadableError } from './documents/unreadable.ts'
import { MAX_BYTES } from './limits.ts'

/** Decompresses a file or a body, up to the size that may be read. `gzip` covers zlib's format too. */
export function unpack(bytes: Uint8Array, format: 'gzip' | 'br'): Promise<Uint8Array> {
  const decompress = format === 'br' ? promisify(brotliDecompress) : promisify(unzip)
  return decompress(bytes, { maxOutputLength: MAX_BYTES }).catch((error) => {
    throw error.code === 'ERR_BUFFER_TOO_LARGE'
      ? new UnreadableError('too-large', `The file unpacks to more than ${MAX_BYTES / 2 ** 20} MB.`)
      : new UnreadableError('broken', `The file is damaged: ${error.message}.`)
  })
}
