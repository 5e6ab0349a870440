import {
  LABEL_COLUMNS,
  type LabelColumn,
  NUMBER_COLUMN_NAMES,
  NUMBER_COLUMNS,
  type NumberColumn,
} from './format.ts'
import type { PagedWriter } from './paged-writer.ts'

/** The column values of some documents: those of a run, or the surviving ones of a segment. */
export interface ColumnSource {
  numbers(column: NumberColumn): ArrayLike<number>
  labels(column: LabelColumn): readonly string[]
  /** One line for each document, its host and path. */
  addresses(): Uint8Array
}

/** Writes the column sections, holding one column of one source at a time. */
export function writeColumns(file: PagedWriter, sources: readonly ColumnSource[]): void {
  for (const column of NUMBER_COLUMN_NAMES) {
    for (const source of sources) file.append(new NUMBER_COLUMNS[column](source.numbers(column) as number[]))
    file.endSection()
  }
  for (const column of LABEL_COLUMNS) {
    const codes = new Map<string, number>()
    const codeOf = (label: string): number => codes.get(label) ?? codes.set(label, codes.size).size - 1
    for (const source of sources) file.append(new Int32Array(source.labels(column).map(codeOf)))
    file.endSection()
    file.endSection(Buffer.from(JSON.stringify([...codes.keys()])))
  }
  for (const source of sources) file.append(source.addresses())
  file.endSection()
}
