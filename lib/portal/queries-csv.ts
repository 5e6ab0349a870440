import { stringify } from 'csv-stringify/sync'
import { type QueryCount, queryCountSchema } from './statistics.ts'

const MONTH = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m$/g
/** What a spreadsheet would read as a number, a date or a truth value: `007`, `1e5`, `3-4`, `3月4日`. */
const VALUE = /^(true|false|(?=.*\d)[\d\s.,:/%$¥€£()e年月日时分-]+)$/
/** Where the list separator is a semicolon, Excel starts a new cell after one, inside quotes or not. */
const FORMULA_AFTER_SEMICOLON = /;(?=[\s"]*[=+@-])/g

function asText(query: string): string {
  const text = query.replace(FORMULA_AFTER_SEMICOLON, ";'")
  return VALUE.test(text.replace(MONTH, '')) ? `'${text}` : text
}

/** The byte-order mark makes Excel read UTF-8, and an apostrophe keeps a query from being run or converted. */
export function queriesAsCsv(queries: QueryCount[]): string {
  const rows = queries.map((row) => ({
    ...row,
    query: asText(row.query),
    clickRate: Number(row.clickRate.toFixed(3)),
  }))
  return stringify(rows, {
    bom: true,
    header: true,
    columns: Object.keys(queryCountSchema.shape),
    record_delimiter: 'windows',
    quoted_string: true,
    escape_formulas: true,
  })
}
