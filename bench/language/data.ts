import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { gunzipSync } from 'node:zlib'

export interface Document {
  url: string
  title: string
  text: string
}

/** The records of a JSON Lines file in the folder of public test data. */
export function readData<Record = Document>(name: string): Record[] {
  const path = resolve(process.env.LANSHAN_TEST_DATA ?? '../shared/data', name)
  if (!existsSync(path))
    throw new Error(`${path} is missing: set LANSHAN_TEST_DATA to the test data's folder.`)
  const bytes = readFileSync(path)
  const lines = (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trimEnd().split('\n')
  return lines.map((line) => JSON.parse(line))
}

export const percent = (part: number, whole = 1): string => ((100 * part) / whole).toFixed(1)
