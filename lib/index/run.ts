import { addressOf, wordsOfAddress } from './address.ts'
import { BitWriter } from './bits.ts'
import { type ColumnSource, writeColumns } from './columns.ts'
import type { IndexDocument } from './document.ts'
import { ANCHORS, ASIDE, KEYWORDS, TEXT, TITLE, URL_WORDS } from './fields.ts'
import type { LabelColumn, NumberColumn } from './format.ts'
import { fingerprint, tokensHash, urlHash } from './hashes.ts'
import { invert } from './invert.ts'
import type { PagedWriter } from './paged-writer.ts'
import { StoreWriter } from './store.ts'
import { TermWriter } from './term-writer.ts'
import type { TokenLog } from './token-log.ts'

/** What a document or a distinct term costs in memory, in tokens of 8 bytes. */
const DOCUMENT_WEIGHT = 24
const TERM_WEIGHT = 8

/** Builds one segment in memory. Only the stored text goes to the file as documents arrive. */
export class Run implements ColumnSource {
  private readonly store: StoreWriter
  private readonly rows: Record<NumberColumn, number>[] = []
  private readonly labelRows: Record<LabelColumn, string>[] = []
  private readonly addressLines = new BitWriter(1024)

  constructor(
    private readonly file: PagedWriter,
    private readonly log: TokenLog,
  ) {
    log.clear()
    this.store = new StoreWriter(file)
  }

  /** About how many bytes of memory `finish` will need. */
  get memory(): number {
    const { count, terms } = this.log
    return (
      8 * (count + TERM_WEIGHT * terms.size + DOCUMENT_WEIGHT * this.rows.length) + this.addressLines.length
    )
  }

  add(document: IndexDocument, id: number): void {
    const { log, addressLines } = this
    const address = addressOf(document.url)
    const titleLength = log.addField(TITLE, document.title)
    const titleHash = tokensHash(log.tokenizer)
    const textLength = log.addField(TEXT, document.text)
    const textFingerprint = fingerprint(log.tokenizer)
    for (const keyword of document.keywords ?? []) log.addField(KEYWORDS, keyword)
    log.addField(ANCHORS, document.anchors ?? '')
    log.addField(URL_WORDS, wordsOfAddress(address))
    log.addField(ASIDE, document.comments ?? '')
    log.addField(ASIDE, document.aside ?? '')
    const span = log.finishDocument()
    const date = Math.floor((document.date ?? Number.NaN) / 1000)
    this.rows.push({
      id,
      span,
      titleLength,
      textLength,
      date,
      linkScore: document.linkScore ?? 0,
      urlHash: urlHash(document.url),
      titleHash,
      fingerprint: textFingerprint,
    })
    const { type, lang, category } = document
    this.labelRows.push({
      host: address.host,
      type: type ?? 'html',
      lang: lang ?? '',
      category: category ?? '',
    })
    const line = `${address.host}${address.path}\n`
    addressLines.reserve(3 * line.length)
    addressLines.length += addressLines.bytes.write(line, addressLines.length)
    this.store.add(document)
  }

  finish(): void {
    this.store.finish()
    const terms = new TermWriter(this.file, new Int32Array(this.numbers('span')))
    invert(this.log, terms)
    terms.finish()
    writeColumns(this.file, [this])
  }

  numbers(column: NumberColumn): number[] {
    return this.rows.map((row) => row[column])
  }

  labels(column: LabelColumn): string[] {
    return this.labelRows.map((row) => row[column])
  }

  addresses(): Uint8Array {
    return this.addressLines.written()
  }
}
