import { type BitWriter, withRoom } from './bits.ts'
import type { PagedFile } from './paged-file.ts'
import { positionBits } from './positions.ts'
import type { Postings } from './postings.ts'
import type { TermEntry } from './term-cursor.ts'

/** A long list can be entered at every this many postings, a whole number of blocks. It costs under a bit for each. */
export const CHUNK = 128

/** Where each chunk of a list starts. */
export interface Skips {
  /** One more than the last document before the chunk. */
  readonly bases: Int32Array
  /** These count from the start of the list's postings, and of its positions. */
  readonly postingBits: Int32Array
  readonly positionBits: Int32Array
}

const COLUMNS = 3
const chunkCount = (postings: number): number => Math.ceil(postings / CHUNK)

function columnsOf(table: Int32Array): Skips {
  const chunks = table.length / COLUMNS
  return {
    bases: table.subarray(0, chunks),
    postingBits: table.subarray(chunks, 2 * chunks),
    positionBits: table.subarray(2 * chunks),
  }
}

const ONE_CHUNK = columnsOf(new Int32Array(COLUMNS))
let table = new Int32Array(0)

/** Writes a list's postings from a whole byte on, and then its skips if it has several chunks. */
export function writeWithSkips(out: BitWriter, postings: Postings, spans: Int32Array): void {
  const { count, docs, frequencies } = postings
  const chunks = chunkCount(count)
  const start = out.bitLength
  if (chunks > 1) table = withRoom(table, COLUMNS * chunks).fill(0, 0, COLUMNS * chunks)
  for (let chunk = 1, positionBit = 0; chunk < chunks; chunk++) {
    const end = chunk * CHUNK
    postings.write(out, end - CHUNK, end)
    for (let index = end - CHUNK; index < end; index++)
      positionBit = (positionBit + positionBits(frequencies[index], spans[docs[index]])) | 0
    table[chunk] = docs[end - 1] + 1
    table[chunks + chunk] = out.bitLength - start
    table[2 * chunks + chunk] = positionBit
  }
  postings.write(out, (chunks - 1) * CHUNK, count)
  out.align()
  if (chunks > 1) out.append(new Uint8Array(table.buffer, 0, 4 * COLUMNS * chunks))
}

export function readSkips(file: PagedFile, { count, offset, positionBytes, postingBytes }: TermEntry): Skips {
  if (count <= CHUNK) return ONE_CHUNK
  const bytes = new Uint8Array(4 * COLUMNS * chunkCount(count))
  file.copy(offset + positionBytes + postingBytes - bytes.length, bytes.length, bytes, 0)
  return columnsOf(new Int32Array(bytes.buffer))
}
