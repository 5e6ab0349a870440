import { isUtf8 } from 'node:buffer'
import { Problem } from '../api/problem.ts'
import { findHeader, type Row, TITLE } from './header.ts'
import { cellsOf, type WordList } from './word-lists.ts'

export type WordFileItem<Entry> = { entry: Entry } | { line: number; error: string }

/** A hundred synonyms of the greatest length fit. */
const MAX_LINE_LENGTH = 20_000
/** Comments, the fences around a pasted list, Excel's note of its separator, and rows of empty cells. */
const NOTHING = /^\s*#|^```|^sep=.?$|^[\s,;|，；"]*$/
/** The sum that a spreadsheet may end with. */
const TOTAL = /^"?(total|合计|总计)"?[\t,;]/i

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
    .map((text, at) => ({ line: at + 1, text: text.replace(/[^\S\t]+/g, ' ').replace(/^ | $/g, '') }))
    .filter(({ text }) => !NOTHING.test(text))
  const header = findHeader(list, rows)
  if (header && list.name === 'words' && TOTAL.test(rows[rows.length - 1].text)) rows.pop()
  for (const [at, { line, text }] of rows.entries()) {
    if (header && at <= header.at) continue
    const arranged = header && text.length <= MAX_LINE_LENGTH ? header.arrange(text) : text
    if (text.length > MAX_LINE_LENGTH)
      yield { line, error: `The line is over ${MAX_LINE_LENGTH} characters long.` }
    else if (arranged === undefined) yield { line, error: `The word is missing in "${text.slice(0, 80)}".` }
    else if (at === 0 && isTitle(rows)) yield { line, error: `"${text.slice(0, 80)}" was taken for a title.` }
    else yield* entriesOf(list, arranged.trim(), line)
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
