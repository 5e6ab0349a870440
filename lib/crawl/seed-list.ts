import Papa from 'papaparse'
import { parse as parseHost } from 'tldts'
import { decode } from '../extract/charset.ts'
import { InvalidSeedError, parseTypedUrl } from './typed-url.ts'

const MAX_LIST_SEEDS = 10_000

export interface SeedList {
  urls: string[]
  rejected: { line: number; error: string }[]
}

interface Row {
  line: number
  cells: string[]
}

const DELIMITERS = ['\t', ',', ';', '|']
const COLUMN_NAME =
  /^(?:(?:seed|site|start|web)[ _-]?)?(?:urls?|address|link|website|domain|homepage)$|网址|網址|链接|域名|^(?:网站|站点)?地址$/i
const HAS_SCHEME = /^\W*https?:/i
/** Between addresses on one line. A comma inside a path is part of it. */
const SEPARATOR = /[\s，；、]+|[,;](?=\s|$|https?:|www\.|[^ -~])|(?<!\/\S{0,2048})[,;]/

/** Reads the addresses from a pasted list, or from a table as a spreadsheet saves it. */
export function readSeedList(bytes: Uint8Array): SeedList {
  const text = decode(bytes, undefined, false).text.replace(/\r\n?/g, '\n')
  if (text.includes('\0')) throw new InvalidSeedError('The file is not text. Save the sheet as CSV UTF-8.')
  const list: SeedList = { urls: [], rejected: [] }
  for (const { line, cells } of candidates(text)) {
    for (const cell of cells) {
      try {
        if (cell.trim() === '') throw new InvalidSeedError('The row has no address.')
        if (cell.includes('\ufffd'))
          throw new InvalidSeedError('It is not in UTF-8. Save the file as CSV UTF-8.')
        list.urls.push(parseTypedUrl(cell))
      } catch (error) {
        // Lines above the first address are a title or a header, unless they were meant as one.
        if (list.urls.length > 0 || /:\/|www\./.test(cell))
          list.rejected.push({ line, error: (error as Error).message })
      }
    }
  }
  if (list.urls.length + list.rejected.length === 0)
    throw new InvalidSeedError('The list holds no web address.')
  return list
}

/** The cells of each row that are meant as addresses. */
function candidates(text: string): Row[] {
  const lines = text
    .split('\n')
    .map((content, at) => ({ line: at + 1, cells: [content] }))
    .filter(hasContent)
  if (lines.length > MAX_LIST_SEEDS + 100)
    throw new InvalidSeedError(`A list may have ${MAX_LIST_SEEDS} lines at most.`)
  const tables = DELIMITERS.map((delimiter) => readTable(text, delimiter))
  for (const rows of tables.toSorted((a, b) => cellCount(b) - cellCount(a))) {
    const start = rows.findIndex(({ cells }) => cells.some(isAddress))
    if (start < 0) continue
    const body = rows.slice(start)
    const column = rows[start - 1]?.cells.findIndex((cell) => COLUMN_NAME.test(cell.trim())) ?? -1
    if (column >= 0 && rows[start - 1].cells.length > 1) {
      return body.map(({ line, cells }) => ({ line, cells: [cells[column] ?? ''] }))
    }
    if (rows.length > 1 && body.every(({ cells }) => cells.length > 1)) return rows.map(pickAddresses)
  }
  return lines.map(({ line, cells: [content] }) =>
    isAddress(content) && !/\s|[,;，；、]/.test(content.trim().replace(/\s*([.:/])\s*/g, '$1'))
      ? { line, cells: [content] }
      : pickAddresses({ line, cells: content.split(SEPARATOR) }),
  )
}

function readTable(text: string, delimiter: string): Row[] {
  let line = 1
  const rows = Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data.map((cells) => {
    const row = { line, cells }
    line += cells.join('').split('\n').length
    return row
  })
  return rows.filter(hasContent)
}

function hasContent({ cells }: Row): boolean {
  return /[^\s,;|"]/.test(cells.join('')) && !/^\s*(?:#|```)/.test(cells[0])
}

function cellCount(rows: Row[]): number {
  return rows.reduce((sum, { cells }) => sum + cells.length, 0)
}

/** Whether a cell is an address beyond doubt. A name such as `Node.js` is not. */
function isAddress(cell: string): boolean {
  if (HAS_SCHEME.test(cell)) return true
  if (!/[.。．:]/.test(cell)) return false
  try {
    const url = parseTypedUrl(cell)
    const { isIcann, isIp } = parseHost(url)
    return Boolean(isIcann || isIp) || new URL(url).port !== ''
  } catch {
    return false
  }
}

function pickAddresses({ line, cells }: Row): Row {
  const addresses = cells.filter(isAddress)
  return { line, cells: addresses.length > 0 ? addresses : [cells.join(' ').trim()] }
}
