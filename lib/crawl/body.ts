import { promisify } from 'node:util'
import zlib from 'node:zlib'
import { FetchError } from './reasons.ts'

const gunzip = promisify(zlib.gunzip)
const inflate = promisify(zlib.inflate)
const inflateRaw = promisify(zlib.inflateRaw)
const brotliDecompress = promisify(zlib.brotliDecompress)

export const ACCEPT_ENCODING = 'gzip, br'

export function tooLarge(maxBytes: number): FetchError {
  return new FetchError('too-large', `It is larger than ${maxBytes / 2 ** 20} MB.`)
}

/** Undoes a body's `Content-Encoding`. The result may not exceed `maxBytes`. */
export async function unpackBody(bytes: Buffer, encoding: string, maxBytes: number): Promise<Buffer> {
  try {
    return await decompress(bytes, encoding.trim().toLowerCase(), { maxOutputLength: maxBytes })
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(maxBytes)
    throw new FetchError('broken', `Its body is not valid ${encoding}.`)
  }
}

async function decompress(bytes: Buffer, encoding: string, limit: zlib.ZlibOptions): Promise<Buffer> {
  if (encoding === 'gzip' || encoding === 'x-gzip') return gunzip(bytes, limit)
  if (encoding === 'br') return brotliDecompress(bytes, limit)
  // Servers send `deflate` both with and without its zlib header.
  if (encoding === 'deflate')
    return (bytes[0] & 0x0f) === 8 ? inflate(bytes, limit) : inflateRaw(bytes, limit)
  return bytes
}
