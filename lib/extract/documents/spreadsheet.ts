import { type CellObject, read, set_cptable } from '@e965/xlsx'
import * as codePages from '@e965/xlsx/dist/cpexcel'
import { closeUp, tidy } from '../strings.ts'
import type { Content } from './content.ts'
import { encrypted } from './unreadable.ts'

// Files from Excel 95 and from many report generators hold text in a code page such as GBK.
set_cptable(codePages)

const DEFAULT_SHEET_NAME = /^(?:sheet|工作表|feuil|tabelle) ?\d*$/i

/** One line a row, each cell as Excel shows it. */
export function readSpreadsheet(bytes: Uint8Array, type: 'xls' | 'xlsx'): Content {
  try {
    const book = read(bytes, { dense: true, cellFormula: false, cellHTML: false })
    const lines = book.SheetNames.flatMap((name) => {
      const rows: CellObject[][] = book.Sheets[name]?.['!data'] ?? []
      const texts = Object.values(rows).map((row) => Object.values(row).map(shown).join(' '))
      return DEFAULT_SHEET_NAME.test(name) ? texts : [...texts, name]
    })
    const created = book.Props?.CreatedDate
    return {
      type,
      text: lines.join('\n'),
      title: book.Props?.Title,
      created: created && JSON.stringify(created),
    }
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? encrypted() : error
  }
}

/** A long number such as an order's is shown as 1.23457E+11, which nobody searches for. */
function shown(cell: CellObject | undefined): string {
  const text = cell?.t === 'n' && cell.w?.includes('E+') ? cell.v : (cell?.w ?? cell?.v)
  return closeUp(tidy(String(text ?? '')))
}
