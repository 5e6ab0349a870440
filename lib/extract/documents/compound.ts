import { CFB } from '@e965/xlsx'
import WordExtractor from 'word-extractor'
import type { Content } from './content.ts'
import { readSpreadsheet } from './spreadsheet.ts'
import { encrypted, UnreadableError } from './unreadable.ts'

/** `fEncrypted`, in byte 11 of a Word file's information block ([MS-DOC] 2.5.2). */
const WORD_ENCRYPTED = 0x01
/** Record types of [MS-PPT]. */
const SLIDE_MASTER = 0x03f8
const TEXT_UTF16 = 0x0fa0
const TEXT_LATIN1 = 0x0fa8
const CONTAINER = 0x0f
const HEADER_BYTES = 8

/** Reads the Office 97–2003 formats, which are streams in a compound file. */
export async function readCompound(bytes: Uint8Array): Promise<Content> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const file = CFB.read(buffer, { type: 'buffer' })
  // The slash keeps to the root: an embedded object has streams of the same names.
  const stream = (name: string): Uint8Array | undefined => CFB.find(file, `/${name}`)?.content
  if (stream('EncryptedPackage') || stream('EncryptedSummary')) throw encrypted()
  const word = stream('WordDocument')
  if (word) {
    if (word[11] & WORD_ENCRYPTED) throw encrypted()
    return readWord(buffer)
  }
  if (stream('Workbook') || stream('Book')) return readSpreadsheet(bytes, 'xls')
  const slides = stream('PowerPoint Document')
  if (slides) return { type: 'ppt', text: slideText(Buffer.from(slides)) }
  throw new UnreadableError('unsupported', 'The file is not a Word, Excel or PowerPoint document.')
}

async function readWord(buffer: Buffer): Promise<Content> {
  const word = await new WordExtractor().extract(buffer)
  // The option, which the library's types lack, keeps Chinese quotation marks and dashes as they are.
  const read = (part: (options: object) => string): string => part.call(word, { filterUnicode: false })
  const parts = [word.getBody, word.getTextboxes, word.getFootnotes, word.getEndnotes, word.getHeaders]
  return { type: 'doc', text: parts.map(read).join('\n'), comments: read(word.getAnnotations) }
}

/** Walks the records in file order, entering every container but the masters, whose text is a prompt. */
function slideText(records: Buffer): string {
  // A set, as each quick save appends another copy of the slides that changed.
  const texts = new Set<string>()
  for (let at = 0; at + HEADER_BYTES <= records.length; ) {
    const type = records.readUInt16LE(at + 2)
    const start = at + HEADER_BYTES
    const end = start + records.readUInt32LE(at + 4)
    if (type === TEXT_UTF16) texts.add(records.toString('utf16le', start, end))
    if (type === TEXT_LATIN1) texts.add(records.toString('latin1', start, end))
    at = (records[at] & CONTAINER) === CONTAINER && type !== SLIDE_MASTER ? start : end
  }
  // This stands for a field, such as the slide's number.
  texts.delete('*')
  return [...texts].join('\n')
}
