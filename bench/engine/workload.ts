import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { IndexDocument } from 'lanshan/engine'

export type Language = 'en' | 'zh'
export const CLASSES = ['common', 'rare', 'and', 'or', 'phrase', 'long'] as const
export type QueryClass = (typeof CLASSES)[number]

const PEERS = join(import.meta.dirname, '../peers')
const DATA = resolve(process.env.LANSHAN_TEST_DATA ?? '../shared/data')
const REAL_CLASSES: Record<string, QueryClass> = { intersection: 'and', union: 'or', phrase: 'phrase' }

/** Paths: the corpus, queries to time, and those of another seed to warm up on. */
export interface Workload {
  corpus: string
  queries: string
  otherQueries: string
}

/** Runs a program that prints one line of JSON. */
export function ask<Answer>(program: string, ...options: string[]): Answer {
  return JSON.parse(
    execFileSync(program, options, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }),
  )
}

export const lucene = <Answer>(...options: string[]): Answer => ask(join(PEERS, 'lucene'), ...options)

/** Each measurement has a new process, as Lucene's has. */
export const lanshan = <Answer>(task: string, request: object): Answer =>
  ask(
    process.execPath,
    ...process.execArgv,
    join(import.meta.dirname, 'driver.ts'),
    task,
    JSON.stringify(request),
  )

export function writeWorkload(language: Language, folder: string, seed: number): Workload {
  const [timed, other] = [seed, seed + 1].map((each) => {
    const into = join(folder, `${language}-${each}`)
    execFileSync(process.execPath, [join(PEERS, 'workload.mjs'), language, into, String(each)], {
      env: { ...process.env, LANSHAN_TEST_DATA: DATA },
    })
    return into
  })
  return {
    corpus: join(timed, 'corpus.jsonl'),
    queries: join(timed, 'queries.tsv'),
    otherQueries: join(other, 'queries.tsv'),
  }
}

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').trimEnd().split('\n')

/** Writes the queries that people typed in the workload's format, and returns the path. */
export function writeRealQueries(language: Language, folder: string): string {
  const rows =
    language === 'zh'
      ? linesOf(join(DATA, 'queries/zh-multicpr.txt')).map((text) => `long\t${text}\n`)
      : linesOf(join(DATA, 'queries/en-benchmark-game.txt')).flatMap((line) => {
          const [tags, text] = line.split('\t')
          const kind = REAL_CLASSES[tags.split(',')[0]]
          return kind ? `${kind}\t${text.replace(/[+"]/g, '')}\n` : []
        })
  const path = join(folder, `${language}-real.tsv`)
  writeFileSync(path, rows.join(''))
  return path
}

export const readCorpus = (path: string): IndexDocument[] => linesOf(path).map((line) => JSON.parse(line))

export interface Query {
  text: string
  operator: 'and' | 'or'
}

/** Each class as Lanshan is asked it, which is what Lucene's driver builds. */
export function readQueries(path: string, prefix = ''): Map<QueryClass, Query[]> {
  const classes = new Map<QueryClass, Query[]>()
  for (const line of linesOf(path)) {
    const [kind, text] = line.split('\t') as [QueryClass, string]
    if (!classes.has(kind)) classes.set(kind, [])
    classes.get(kind)?.push({
      text: prefix + (kind === 'phrase' ? `"${text}"` : text),
      operator: kind === 'or' || kind === 'long' ? 'or' : 'and',
    })
  }
  return classes
}
