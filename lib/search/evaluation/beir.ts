import { createReadStream, existsSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pipeline, Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import type { Judgements } from './metrics.ts'

export interface BeirRecord {
  id: string
  title: string
  text: string
}

export interface JudgedQuery {
  id: string
  text: string
  judgements: Judgements
}

/** The documents of a collection in BEIR's layout. */
export const readCorpus = (folder: string): AsyncGenerator<BeirRecord> => readRecords(folder, 'corpus.jsonl')

/** The queries that have judgements in `qrels/SPLIT.tsv`. */
export async function readJudgedQueries(folder: string, split: string): Promise<JudgedQuery[]> {
  const judged = await readJudgements(folder, join('qrels', `${split}.tsv`))
  const queries: JudgedQuery[] = []
  for await (const { id, text } of readRecords(folder, 'queries.jsonl')) {
    const judgements = judged.get(id)
    if (judgements) queries.push({ id, text, judgements })
    judged.delete(id)
  }
  const [unknown] = judged.keys()
  if (unknown !== undefined) throw new Error(`The query ${unknown} is judged, but is not in queries.jsonl.`)
  return queries
}

async function readJudgements(folder: string, name: string): Promise<Map<string, Map<string, number>>> {
  const judged = new Map<string, Map<string, number>>()
  for await (const { line, where } of readLines(folder, name)) {
    const separator = ['\t', ',', ';', '|'].find((sign) => line.includes(sign)) ?? / +/
    const cells = line.split(separator).map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'))
    const filled = cells.filter((cell) => cell !== '')
    // TREC's own layout has an unused second column.
    const [query, document, grade] = filled.length === 4 ? filled.toSpliced(1, 1) : filled
    if (filled.length <= 4 && /^[+-]?\d+(\.0*)?$/.test(grade)) {
      judged.set(query, (judged.get(query) ?? new Map()).set(document, Number(grade)))
    } else if (filled.length > 0 && (judged.size > 0 || (filled.length > 2 && /^\W*\d/.test(grade)))) {
      throw new Error(`${where} is not a query id, a document id and a whole-number grade.`)
    }
  }
  if (judged.size === 0)
    throw new Error(`${join(folder, name)} has no lines of query id, document id and grade.`)
  return judged
}

async function* readRecords(folder: string, name: string): AsyncGenerator<BeirRecord> {
  const seen = new Set<string>()
  for await (const { line, where } of readLines(folder, name)) {
    let record: Record<string, unknown> | null
    try {
      record = JSON.parse(line)
    } catch {
      throw new Error(`${where} is not JSON.`)
    }
    const { _id, title, text } = record ?? {}
    if ((typeof _id !== 'string' && typeof _id !== 'number') || typeof text !== 'string') {
      throw new Error(`${where} needs an "_id" and a "text".`)
    }
    const id = String(_id).trim()
    if (seen.has(id)) throw new Error(`${where} repeats the id ${id}.`)
    seen.add(id)
    yield { id, title: String(title ?? ''), text }
  }
}

/** The lines that are not blank, of a UTF-8 file that may be gzipped. */
async function* readLines(folder: string, name: string): AsyncGenerator<{ line: string; where: string }> {
  const path = [name, `${name}.gz`].map((file) => join(folder, file)).find((file) => existsSync(file))
  if (!path) throw new Error(`${folder} is not a BEIR collection: it has no ${name}.`)
  const file = createReadStream(path)
  const bytes = path.endsWith('.gz') ? pipeline(file, createGunzip(), () => {}) : file
  let number = 0
  for await (const line of createInterface({
    input: Readable.from(decoded(bytes, path)),
    crlfDelay: Infinity,
  })) {
    number++
    if (line.trim() !== '') yield { line, where: `${path}, line ${number},` }
  }
}

async function* decoded(bytes: AsyncIterable<Buffer>, path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true })
  try {
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true })
  } catch (error) {
    throw new Error(`${path} cannot be read as UTF-8 text: ${(error as Error).message}`)
  }
}
