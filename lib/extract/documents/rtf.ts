import { TextDecoder } from '@exodus/bytes/encoding.js'
import type { Content } from './content.ts'

/** A control word and its number, an escaped byte, a control symbol, a brace, or plain text. */
const TOKEN = /\\([a-zA-Z]+)(-?\d+)? ?|\\'([\da-fA-F]{2})|\\([^a-zA-Z])|([{}])|([^\\{}\r\n]+)/g
const UNREAD = new Set(
  'fonttbl colortbl stylesheet info pict objdata fldinst listtable revtbl themedata xe tc deleted'.split(' '),
)
/** What control words and symbols stand for. */
const CHARACTERS = new Map([
  ...['par', 'line', 'row', 'sect', 'page', '\n', '\r'].map((word) => [word, '\n'] as const),
  ...['tab', 'cell', 'nestcell', 'emspace', 'enspace', '~'].map((word) => [word, ' '] as const),
  ...Object.entries({ emdash: '—', endash: '–', bullet: '•', _: '-' }),
  ...Object.entries({ lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”' }),
])
/** By `\ansicpg`; the rest are named `windows-N`. */
const CODE_PAGES: Record<number, string> = {
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  10000: 'macintosh',
  65001: 'utf-8',
}
/** The code page of each `\fcharset`. */
const CHARSETS: Record<number, number> = {
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
}

interface Group {
  isUnread: boolean
  font: number
  /** How many characters follow each `\u` for readers that lack Unicode. */
  fallbackLength: number
}

export function readRtf(bytes: Uint8Array): Content {
  const source = Buffer.from(bytes).toString('latin1')
  const reader = new RtfReader()
  const tokens = new RegExp(TOKEN)
  for (let token = tokens.exec(source); token; token = tokens.exec(source)) {
    const [, word, number, hex, symbol, brace, text] = token
    if (word === 'bin') tokens.lastIndex += Math.max(0, Number(number ?? 0))
    else if (brace) reader.brace(brace)
    else if (hex) reader.bytes(String.fromCharCode(Number.parseInt(hex, 16)))
    else if (text || '\\{}'.includes(symbol)) reader.bytes(text ?? symbol)
    else reader.control(word ?? symbol, Number(number ?? 1))
  }
  return { type: 'rtf', text: reader.finish() }
}

class RtfReader {
  private group: Group = { isUnread: false, font: 0, fallbackLength: 1 }
  private readonly outer: Group[] = []
  private readonly fontCodePages = new Map<number, number>()
  private codePage = 1252
  private defaultFont = 0
  /** Bytes wait here, as the two halves of a Chinese character are separate tokens. */
  private pending = ''
  private toSkip = 0
  private text = ''

  brace(brace: string): void {
    this.flush()
    this.toSkip = 0
    if (brace === '{') this.outer.push({ ...this.group })
    else this.group = this.outer.pop() ?? this.group
  }

  bytes(bytes: string): void {
    if (!this.group.isUnread) this.pending += bytes.slice(this.toSkip)
    this.toSkip = Math.max(0, this.toSkip - bytes.length)
  }

  control(word: string, number: number): void {
    this.flush()
    const { group } = this
    if (word === '*' || UNREAD.has(word)) group.isUnread = true
    // A shape is marked as ignorable, but its text box is on the page.
    else if (word === 'shptxt' || word === 'footnote') group.isUnread = false
    else if (word === 'ansicpg') this.codePage = number
    else if (word === 'deff') group.font = this.defaultFont = number
    else if (word === 'plain') group.font = this.defaultFont
    else if (word === 'f') group.font = number
    else if (word === 'fcharset') this.fontCodePages.set(group.font, CHARSETS[number])
    else if (word === 'uc') group.fallbackLength = number
    else if (word === 'u') {
      if (!group.isUnread) this.text += String.fromCharCode(number)
      this.toSkip = group.fallbackLength
    } else if (!group.isUnread) this.text += CHARACTERS.get(word) ?? ''
  }

  private flush(): void {
    if (!this.pending) return
    const page = this.fontCodePages.get(this.group.font) ?? this.codePage
    const encoding = CODE_PAGES[page] ?? `windows-${/^(?:125[0-8]|874)$/.test(String(page)) ? page : 1252}`
    this.text += new TextDecoder(encoding).decode(Buffer.from(this.pending, 'latin1'))
    this.pending = ''
  }

  finish(): string {
    this.flush()
    return this.text
  }
}
