import { crc32 } from 'node:zlib'
import { BitWriter } from './bits.ts'
import type { OutputFile } from './files.ts'
import { FORMAT_VERSION, MAGIC, PAGE_BYTES } from './format.ts'

const FLUSH_BYTES = 1 << 20

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength)

/** Writes a segment's frame: the header, the sections one after another, page checksums and the footer. */
export class PagedWriter {
  /** Sections write here, and call `drain` now and then. */
  readonly out = new BitWriter(FLUSH_BYTES >> 4)
  private flushed = 0
  private readonly checksums: number[] = []
  private readonly sectionEnds: number[] = []

  constructor(private readonly file: OutputFile) {
    const checksum = crc32(bytesOf(Uint32Array.of(MAGIC, FORMAT_VERSION)))
    this.append(Uint32Array.of(MAGIC, FORMAT_VERSION, checksum))
  }

  get offset(): number {
    return this.flushed + this.out.length
  }

  drain(): void {
    if (this.out.length >= FLUSH_BYTES) this.flush(this.out.length - (this.out.length % PAGE_BYTES))
  }

  append(array: ArrayBufferView): void {
    this.out.append(bytesOf(array))
    this.drain()
  }

  /** Ends the current section, after these last bytes. */
  endSection(last?: ArrayBufferView): void {
    if (last) this.append(last)
    this.sectionEnds.push(this.offset)
  }

  /** Returns the size of the file. */
  finish(): number {
    this.flush(this.out.length)
    const tail = Buffer.concat([
      bytesOf(Uint32Array.from(this.checksums)),
      bytesOf(Float64Array.from(this.sectionEnds)),
    ])
    const footer = Buffer.concat([tail, bytesOf(Uint32Array.of(crc32(tail)))])
    this.file.write(footer)
    return this.flushed + footer.length
  }

  private flush(length: number): void {
    const { bytes } = this.out
    for (let at = 0; at < length; at += PAGE_BYTES) {
      this.checksums.push(crc32(bytes.subarray(at, Math.min(length, at + PAGE_BYTES))))
    }
    this.file.write(bytes.subarray(0, length))
    bytes.copyWithin(0, length, this.out.length)
    this.out.length -= length
    this.flushed += length
  }
}
