import { exactWord, type Term } from '../text/terms.ts'
import { type LabelColumn, NUMBER_COLUMNS, type NumberColumn } from './format.ts'
import { KeyIndex } from './key-index.ts'
import { PagedFile } from './paged-file.ts'
import type { Postings } from './postings.ts'
import { StoreReader } from './store.ts'
import { BlockIndex, TermCursor, type TermEntry } from './term-cursor.ts'
import { isMarker, keyOf, MAX_KEY_BYTES } from './term-keys.ts'

export type Numbers<Column extends NumberColumn> = InstanceType<(typeof NUMBER_COLUMNS)[Column]>

export interface Labels {
  /** For each document, an index into `values`. */
  codes: Int32Array
  values: string[]
}

export interface Addresses {
  /** One line for each document: its host and path. */
  lines: Buffer
  /** Where each line starts, and then where the last ends. */
  starts: Int32Array
}

const wanted = Buffer.alloc(MAX_KEY_BYTES)

export function readNumbers<Column extends NumberColumn>(file: PagedFile, column: Column): Numbers<Column> {
  return new NUMBER_COLUMNS[column](file.section(column)) as Numbers<Column>
}

export function readLabels(file: PagedFile, column: LabelColumn): Labels {
  const values = JSON.parse(Buffer.from(file.section(`${column}Labels`)).toString())
  return { codes: new Int32Array(file.section(column)), values }
}

export function readAddresses(file: PagedFile, size: number): Addresses {
  const lines = Buffer.from(file.section('addresses'))
  const starts = new Int32Array(size + 1)
  for (let at = 0, doc = 0; at < lines.length; at++) {
    if (lines[at] === 0x0a) starts[++doc] = at + 1
  }
  return { lines, starts }
}

/** An open segment. It holds the dictionary's block index, and each column from the first time it is asked for. */
export class Segment {
  /** Documents, deleted ones included. */
  readonly size: number
  readonly spans: Int32Array
  readonly store: StoreReader
  readonly blocks: BlockIndex
  private readonly cursor: TermCursor
  private readonly numberColumns: Partial<Record<NumberColumn, Numbers<NumberColumn>>> = {}
  private readonly labelColumns: Partial<Record<LabelColumn, Labels>> = {}
  private addressColumn?: Addresses
  private readonly keyIndexes: Partial<Record<NumberColumn, KeyIndex>> = {}
  private holders = 1

  /** `readAhead` suits a caller that reads all the stored documents in order. */
  static open(path: string, readAhead = 0): Segment {
    const file = new PagedFile(path)
    try {
      return new Segment(file, readAhead)
    } catch (error) {
      file.close()
      throw error
    }
  }

  private constructor(
    readonly file: PagedFile,
    readAhead: number,
  ) {
    this.spans = this.numbers('span')
    this.size = this.spans.length
    this.store = new StoreReader(file, readAhead)
    this.blocks = new BlockIndex(file)
    this.cursor = new TermCursor(this.blocks)
  }

  numbers<Column extends NumberColumn>(column: Column): Numbers<Column> {
    this.numberColumns[column] ??= readNumbers(this.file, column)
    return this.numberColumns[column] as Numbers<Column>
  }

  labels(column: LabelColumn): Labels {
    this.labelColumns[column] ??= readLabels(this.file, column)
    return this.labelColumns[column]
  }

  addresses(): Addresses {
    this.addressColumn ??= readAddresses(this.file, this.size)
    return this.addressColumn
  }

  keyIndex(column: NumberColumn): KeyIndex {
    this.keyIndexes[column] ??= new KeyIndex(this.numbers(column))
    return this.keyIndexes[column]
  }

  /** The dictionary entries that make up a term: one for each form of a word. */
  entries(term: Term): TermEntry[] {
    const { cursor } = this
    const word = exactWord(term)
    const length = wanted.write(word === undefined ? term : keyOf(word))
    const entries: TermEntry[] = []
    for (
      let found = cursor.seek(wanted, length);
      found && cursor.startsWith(wanted, length);
      found = cursor.next()
    ) {
      if (cursor.keyLength > length && (word !== undefined || !isMarker(cursor.key[length]))) break
      const { count, offset, positionBytes, postingBytes } = cursor
      entries.push({ count, offset, positionBytes, postingBytes })
    }
    return entries
  }

  readPostings({ count, offset, positionBytes, postingBytes }: TermEntry, postings: Postings): void {
    const { window } = this.cursor
    const at = window.load(offset + positionBytes, postingBytes) | 0
    postings.read(window.view, 8 * at, count, 0)
  }

  /** Keeps the file open until a matching `release`. */
  hold(): void {
    this.holders++
  }

  release(): void {
    if (--this.holders === 0) this.file.close()
  }
}
