import Papa from 'papaparse'
import { Problem } from '../api/problem.ts'
import type { WordList } from './word-lists.ts'

export interface Row {
  line: number
  text: string
}

/** A row of column names. */
export interface Header {
  /** Its place among the rows. */
  at: number
  /** A later row with only the list's own columns, in their usual order; nothing if the first is empty. */
  arrange(row: string): string | undefined
}

/** How far down a row of column names is looked for. */
const HEADER_ROWS = 10
const LONGEST_HEADER = 300
const OTHER_COLUMN = /^(remarks?|notes?|comments?|description|source|id|no\.?|序号|编号|备注|说明|来源)?$/
/** Column names that are hardly ever entries. */
const ONLY_A_NAME = /^(词[语条]?|停[用止]词|stop[ _]?words?)$/

export const TITLE = /词[典表库]|停用词|同义词|dictionary|word ?list|stop ?words|synonyms/i

const split = (text: string, delimiter: string): string[] =>
  Papa.parse<string[]>(text, { delimiter }).data[0] ?? []

export function findHeader({ columns, keyColumn }: WordList<unknown>, rows: Row[]): Header | undefined {
  const roleOf = (name: string): number => columns.findIndex((column) => column.test(name))
  for (const [at, row] of rows.slice(0, HEADER_ROWS).entries()) {
    const text = row.text.slice(0, LONGEST_HEADER).trimEnd().toLowerCase()
    const delimiter = /[\t,;|，；]/.exec(text)?.[0]
    const names = split(text, delimiter ?? (roleOf(text) < 0 ? ' ' : ',')).map((name) => name.trim())
    const roles = names.map(roleOf)
    const ours = [...names.keys()].filter((column) => roles[column] >= 0).sort((a, b) => roles[a] - roles[b])
    const allNames = names.every((name, column) => roles[column] >= 0 || OTHER_COLUMN.test(name))
    const isLone = names.filter(Boolean).length === 1
    const isHeader = isLone ? isUnderTitles(rows, at, text) : allNames || (delimiter && ours.length > 1)
    // Only "frequency" and "tag" tell so much: "word, term" may well be a group of synonyms.
    if (!isLone && allNames && delimiter && keyColumn === 0 && roles[ours[0]] > 0)
      throw new Problem(400, `Line ${row.line} names the columns "${text}", and no "word" column.`)
    if (!roles.includes(keyColumn) || !isHeader) continue
    return { at, arrange: (later) => (delimiter ? arrange(later, delimiter, ours, names.length) : later) }
  }
  return undefined
}

/** A lone "word" further down is a header only under what reads as titles; otherwise it is one of the words. */
function isUnderTitles(rows: Row[], at: number, name: string): boolean {
  const isSetOff = at > 0 && at <= 2 && (rows[at].line > rows[at - 1].line + 1 || ONLY_A_NAME.test(name))
  return isSetOff || rows.slice(0, at).every(({ text }) => TITLE.test(text) || /[:：]|\S+ \S+ \D/.test(text))
}

/** Cells beyond the named columns stay: a row may list more synonyms than the header has columns. */
function arrange(row: string, delimiter: string, ours: number[], width: number): string | undefined {
  const cells = split(row, delimiter)
  if (cells.length === 1) return row
  if (!cells[ours[0]]?.trim()) return undefined
  const isInOrder = ours.length === width && ours.every((column, at) => column === at)
  return isInOrder
    ? row
    : Papa.unparse([[...ours.map((column) => cells[column] ?? ''), ...cells.slice(width)]], { quotes: true })
}
