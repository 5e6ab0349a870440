import { isUtf8 } from 'node:buffer'
import { Problem } from '../api/problem.ts'
import { cellsOf, type WordList } from './word-lists.ts'

export type WordFileItem<Entry> = { entry: Entry } | { line: number; error: string }

interface Row {
  line: number
  text: string
}

/** A hundred synonyms of the greatest length fit. */
const MAX_LINE_LENGTH = 20_000
/** How far down a row of column names is looked for. */
const HEADER_ROWS = 10
/** Comments, Excel's note of its separator, and rows of empty cells. */
const NOTHING = /^#|^sep=.?$|^[\s,;|，；"]*$/
const TITLE = /词[典表库]|停用词|同义词|dictionary|word ?list|stop ?words|synonyms/i

/** Reads a file in jieba's or Solr's format, or as a spreadsheet saves it: each entry, or what is wrong with its line. */
export function* readWordFile<Entry>(
  list: WordList<Entry>,
  bytes: Uint8Array,
): Generator<WordFileItem<Entry>> {
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new Problem(
      400,
      'The file is not UTF-8 text. Save it with the encoding UTF-8 (in Excel: "CSV UTF-8").',
    )
  }
  const rows = new TextDecoder()
    .decode(bytes)
    .split(/\r\n?|\n/)
    .map((text, at) => ({ line: at + 1, text: text.trim() }))
    .filter(({ text }) => !NOTHING.test(text))
  const header = headerIndex(list, rows)
  for (const [at, { line, text }] of rows.entries()) {
    if (at <= header) continue
    if (text.length > MAX_LINE_LENGTH)
      yield { line, error: `The line is over ${MAX_LINE_LENGTH} characters long.` }
    else if (at === 0 && isTitle(rows)) yield { line, error: `"${text.slice(0, 80)}" was taken for a title.` }
    else yield* entriesOf(list, text, line)
  }
}

function* entriesOf<Entry>(
  list: WordList<Entry>,
  text: string,
  line: number,
): Generator<WordFileItem<Entry>> {
  for (const given of list.parse(text)) {
    const { data, error } = list.schema.safeParse(given)
    if (error)
      yield {
        line,
        error: `${String(error.issues[0].path[0])} in "${text.slice(0, 80)}": ${error.issues[0].message}`,
      }
    else yield { entry: data }
  }
}

/** A first row of one cell that names a kind of list, and has no frequency. */
function isTitle([first, second]: Row[]): boolean {
  return (
    second !== undefined &&
    TITLE.test(first.text) &&
    cellsOf(first.text).length === 1 &&
    !/\s\d+(\s+[a-z]+)?$/.test(first.text)
  )
}

/** A lone "word" further down is a header only under what reads as titles; otherwise it is one of the words. */
function headerIndex(list: WordList<unknown>, rows: Row[]): number {
  const top = rows.slice(0, HEADER_ROWS).map(({ text }) => text.slice(0, MAX_LINE_LENGTH))
  return top.findIndex((text, at) => {
    const names = cellsOf(text).join(' ').replace(/\s+/g, ' ').toLowerCase()
    const underTitles = top.slice(0, at).every((above) => TITLE.test(above) || /[:：]|\S+ \S+ \D/.test(above))
    return names.length < 200 && list.header.test(names) && (names.includes(' ') || underTitles)
  })
}
