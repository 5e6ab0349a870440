import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import { SLACK_BYTES, viewOf } from './bits.ts'
import { DamagedSegmentError, UnsupportedFormatError } from './errors.ts'
import {
  FOOTER_BYTES,
  FORMAT_VERSION,
  HEADER_BYTES,
  MAGIC,
  PAGE_BYTES,
  SECTIONS,
  type Section,
} from './format.ts'

/** Long reads go through a buffer of this size. */
const CHUNK_BYTES = 1 << 20

/** An open segment file. No byte leaves it before the checksum of its page was verified. */
export class PagedFile {
  /** Where the sections end and the page checksums begin. */
  readonly length: number
  private descriptor: number
  private readonly inode: number
  private readonly checksums: Uint32Array
  private readonly sectionEnds: Float64Array
  private readonly window: FileWindow

  constructor(readonly path: string) {
    this.descriptor = this.attempt(() => openSync(path, 'r'))
    try {
      const { size, ino } = fstatSync(this.descriptor)
      this.inode = ino
      if (size < HEADER_BYTES + FOOTER_BYTES) throw this.damaged('the file is cut short')
      this.verifyHeader()
      const footer = this.readUnverified(size - FOOTER_BYTES, FOOTER_BYTES)
      this.sectionEnds = new Float64Array(footer.buffer, 0, SECTIONS.length)
      this.length = this.sectionEnds[SECTIONS.length - 1]
      const pages = Math.ceil(this.length / PAGE_BYTES)
      if (!Number.isInteger(this.length) || this.length + 4 * pages + FOOTER_BYTES !== size) {
        throw this.damaged('the file is cut short, or its footer is altered')
      }
      const tail = this.readUnverified(this.length, size - this.length - 4)
      if (crc32(tail) !== footer.readUInt32LE(FOOTER_BYTES - 4))
        throw this.damaged('the footer fails its checksum')
      this.checksums = new Uint32Array(tail.buffer, 0, pages)
      this.window = new FileWindow(this)
    } catch (error) {
      this.close()
      throw error
    }
  }

  /** Whether its path now names another file. */
  isReplaced(): boolean {
    return (statSync(this.path, { throwIfNoEntry: false })?.ino ?? this.inode) !== this.inode
  }

  start(section: Section): number {
    const index = SECTIONS.indexOf(section)
    return index === 0 ? HEADER_BYTES : this.sectionEnds[index - 1]
  }

  size(section: Section): number {
    return this.sectionEnds[SECTIONS.indexOf(section)] - this.start(section)
  }

  section(section: Section): ArrayBuffer {
    const bytes = new Uint8Array(this.size(section))
    this.copy(this.start(section), bytes.length, bytes, 0)
    return bytes.buffer
  }

  copy(offset: number, length: number, target: Uint8Array, targetAt: number): void {
    for (let done = 0; done < length; done += CHUNK_BYTES) {
      const count = Math.min(CHUNK_BYTES, length - done)
      const at = this.window.load(offset + done, count)
      this.window.bytes.copy(target, targetAt + done, at, at + count)
    }
  }

  /** Reads `length` bytes from the start of a page, up to the end of one. */
  readPages(offset: number, length: number, target: Buffer): void {
    this.fill(target, offset, length)
    for (let at = 0; at < length; at += PAGE_BYTES) {
      const page = new Uint8Array(target.buffer, target.byteOffset + at, Math.min(PAGE_BYTES, length - at))
      if (crc32(page) !== this.checksums[(offset + at) / PAGE_BYTES]) {
        throw this.damaged(`the page at byte ${offset + at} fails its checksum`)
      }
    }
  }

  verifyAll(): void {
    for (let at = 0; at < this.length; at += CHUNK_BYTES)
      this.window.load(at, Math.min(CHUNK_BYTES, this.length - at))
  }

  close(): void {
    if (this.descriptor >= 0) closeSync(this.descriptor)
    this.descriptor = -1
  }

  private damaged(problem: string): DamagedSegmentError {
    return new DamagedSegmentError(this.path, problem)
  }

  private verifyHeader(): void {
    const header = this.readUnverified(0, HEADER_BYTES)
    if (header.readUInt32LE(0) !== MAGIC) throw this.damaged('it does not start as a segment does')
    const version = header.readUInt32LE(4)
    if (crc32(header.subarray(0, 8)) !== header.readUInt32LE(8)) {
      throw this.damaged(`the header, which claims format version ${version}, fails its checksum`)
    }
    if (version > FORMAT_VERSION) throw new UnsupportedFormatError(this.path, version, FORMAT_VERSION)
  }

  private readUnverified(offset: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(length)
    this.fill(bytes, offset, length)
    return bytes
  }

  private fill(target: Buffer, offset: number, length: number): void {
    if (this.descriptor < 0) throw new Error(`Segment ${this.path} is closed`)
    for (let done = 0; done < length; ) {
      const count = this.attempt(() => readSync(this.descriptor, target, done, length - done, offset + done))
      if (count === 0) throw this.damaged('the file is cut short')
      done += count
    }
  }

  /** Only these errors speak of the file; others, such as too many open files, must not get it rebuilt. */
  private attempt(call: () => number): number {
    try {
      return call()
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code === 'ENOENT') throw this.damaged('the file is missing')
      throw code === 'EIO' ? this.damaged('the disk cannot read it') : error
    }
  }
}

/** The verified pages that one reader last needed. Reading near the same place again costs nothing. */
export class FileWindow {
  bytes = Buffer.allocUnsafeSlow(0)
  view = viewOf(this.bytes)
  private start = 0
  private end = 0

  /** `readAhead` suits a reader that goes through the file in order. */
  constructor(
    private readonly file: PagedFile,
    private readonly readAhead = 0,
  ) {}

  /** Returns where in `bytes` the file's byte `offset` now is. */
  load(offset: number, length: number): number {
    if (offset >= this.start && offset + length <= this.end) return offset - this.start
    const start = offset - (offset % PAGE_BYTES)
    const end = Math.min(
      this.file.length,
      Math.ceil((offset + length + this.readAhead) / PAGE_BYTES) * PAGE_BYTES,
    )
    const needed = end - start + SLACK_BYTES
    const isOversized = this.bytes.length > Math.max(4 * CHUNK_BYTES, 2 * needed)
    if (needed > this.bytes.length || isOversized) {
      this.bytes = Buffer.allocUnsafeSlow(needed + (needed >> 1))
      this.view = viewOf(this.bytes)
    }
    this.end = 0
    this.file.readPages(start, end - start, this.bytes)
    this.start = start
    this.end = end
    return offset - start
  }
}
