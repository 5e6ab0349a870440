import { setImmediate } from 'node:timers/promises'
import { compressSync, uncompressSync } from 'lz4-napi'
import { BitWriter, ByteReader } from './bits.ts'
import type { IndexDocument, StoredDocument } from './document.ts'
import { FileWindow, type PagedFile } from './paged-file.ts'
import type { PagedWriter } from './paged-writer.ts'
import { lastAtMost } from './sorted.ts'

/** A result page unpacks a block for each hit, so blocks are small; halving them again costs a tenth in size. */
const BLOCK_BYTES = 4096
/** A record is the URL, the title, the text, and the other stored fields as JSON. */
const STRINGS_IN_RECORD = 4

/** What the compressor returns is freed only on a turn of the event loop, so a long write has to allow some. */
const MOST_HELD_BYTES = 8 << 20
let heldBytes = 0

export const holdsManyBlocks = (): boolean => heldBytes > MOST_HELD_BYTES

export function freeBlocks(): Promise<void> {
  heldBytes = 0
  return setImmediate()
}

/** Writes the stored documents, in LZ4 blocks. */
export class StoreWriter {
  private readonly block = new BitWriter(2 * BLOCK_BYTES)
  private readonly offsets: number[]
  private readonly firstDocs = [0]
  private docsInBlock = 0

  constructor(private readonly file: PagedWriter) {
    this.offsets = [file.offset]
  }

  add({
    url,
    title,
    text,
    keywords,
    aside,
    comments,
    date,
    type,
    lang,
    category,
    meta,
  }: IndexDocument): void {
    this.writeString(url)
    this.writeString(title)
    this.writeString(text)
    const rest = JSON.stringify({ keywords, aside, comments, date, type, lang, category, meta })
    this.writeString(rest === '{}' ? '' : rest)
    this.finishRecord()
  }

  /** Copies the documents of another store that `keeps` names. A block that loses none is copied still packed. */
  async addFrom(store: StoreReader, keeps: (doc: number) => boolean): Promise<void> {
    for (let block = 0; block < store.firstDocs.length - 1; block++) {
      const first = store.firstDocs[block]
      const kept = Array.from({ length: store.firstDocs[block + 1] - first }, (_, index) =>
        keeps(first + index),
      )
      if (kept.every(Boolean)) {
        this.finishBlock()
        this.addBlock(store.packed(block), kept.length)
      } else if (kept.some(Boolean)) {
        this.addRecords(new ByteReader(uncompressSync(store.packed(block)), 0), kept)
        if (holdsManyBlocks()) await freeBlocks()
      }
    }
  }

  finish(): void {
    this.finishBlock()
    this.file.endSection()
    this.file.endSection(Float64Array.from(this.offsets))
    this.file.endSection(Int32Array.from(this.firstDocs))
  }

  private addRecords(reader: ByteReader, kept: boolean[]): void {
    for (const isKept of kept) {
      const start = reader.at
      skipStrings(reader, STRINGS_IN_RECORD)
      if (!isKept) continue
      this.block.append(reader.bytes.subarray(start, reader.at))
      this.finishRecord()
    }
  }

  /** Chinese is smaller in UTF-16, and several times quicker to read back. */
  private writeString(text: string): void {
    const narrowBytes = Buffer.byteLength(text)
    const isWide = 4 * narrowBytes > 5 * text.length
    const length = isWide ? 2 * text.length : narrowBytes
    const { block } = this
    block.reserve(length + 5)
    block.varint(2 * length + Number(isWide))
    if (length > 0) block.length += block.bytes.write(text, block.length, isWide ? 'utf16le' : 'utf8')
  }

  private finishRecord(): void {
    this.docsInBlock++
    if (this.block.length >= BLOCK_BYTES) this.finishBlock()
  }

  private finishBlock(): void {
    if (this.docsInBlock === 0) return
    heldBytes += this.block.length
    this.addBlock(compressSync(this.block.written()), this.docsInBlock)
    this.block.length = 0
    this.docsInBlock = 0
  }

  private addBlock(packed: Uint8Array, docs: number): void {
    this.file.append(packed)
    this.offsets.push(this.file.offset)
    this.firstDocs.push(this.firstDocs[this.firstDocs.length - 1] + docs)
  }
}

function skipStrings(reader: ByteReader, count: number): void {
  for (let index = 0; index < count; index++) {
    const length = reader.varint() >> 1
    reader.at += length
  }
}

function readString(reader: ByteReader): string {
  const head = reader.varint()
  const start = reader.at
  reader.at += head >> 1
  return reader.bytes.toString(head & 1 ? 'utf16le' : 'utf8', start, reader.at)
}

export interface Heading {
  /** The document's place in its segment. */
  place: number
  title: string
  keywords: string[]
}

export class StoreReader {
  /** Each block's first document, then the number of documents. */
  readonly firstDocs: Int32Array
  private readonly offsets: Float64Array
  private readonly window: FileWindow

  constructor(file: PagedFile, readAhead = 0) {
    this.firstDocs = new Int32Array(file.section('storeFirstDocs'))
    this.offsets = new Float64Array(file.section('storeOffsets'))
    this.window = new FileWindow(file, readAhead)
  }

  /** Holds until the next read. */
  packed(block: number): Buffer {
    const length = this.offsets[block + 1] - this.offsets[block]
    const at = this.window.load(this.offsets[block], length)
    return this.window.bytes.subarray(at, at + length)
  }

  /** The title and keywords of every document, in order, without decoding the texts. */
  *headings(): Generator<Heading> {
    for (let block = 0; block < this.firstDocs.length - 1; block++) {
      const reader = new ByteReader(uncompressSync(this.packed(block)), 0)
      for (let place = this.firstDocs[block]; place < this.firstDocs[block + 1]; place++) {
        skipStrings(reader, 1)
        const title = readString(reader)
        skipStrings(reader, 1)
        yield { place, title, keywords: JSON.parse(readString(reader) || '{}').keywords ?? [] }
      }
    }
  }

  document(doc: number): StoredDocument {
    const block = lastAtMost(this.firstDocs, doc)
    const reader = new ByteReader(uncompressSync(this.packed(block)), 0)
    skipStrings(reader, STRINGS_IN_RECORD * (doc - this.firstDocs[block]))
    const document = { url: readString(reader), title: readString(reader), text: readString(reader) }
    const rest = readString(reader)
    return rest === '' ? document : Object.assign(document, JSON.parse(rest))
  }
}
