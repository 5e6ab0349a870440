// The engine beside Lucene: queries, indexing and size. Needs a JDK, micromamba and Debian's dict-gcide.
// npm run bench -- engine [--seed N] [--language en|zh]
import { randomInt } from 'node:crypto'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import type { Indexed, Variants } from './engine/indexing.ts'
import type { TimedClasses } from './engine/searching.ts'
import { printTable } from './engine/table.ts'
import {
  CLASSES,
  type Language,
  lanshan,
  lucene,
  type QueryClass,
  writeRealQueries,
  writeWorkload,
} from './engine/workload.ts'

/** The first of each is the yardstick. */
const ANALYZERS: Record<Language, string[]> = { en: ['english'], zh: ['cjk', 'smartcn', 'unigram'] }
const MULTI_WORD: QueryClass[] = ['and', 'or', 'phrase', 'long']

interface LuceneIndexed {
  docs: number
  input_mb: number
  cpu_seconds: number
  index_bytes: number
}

type Figures = Partial<Record<QueryClass, number>>

const figures = <Row>(rows: Partial<Record<QueryClass, Row>>, figure: (row: Row) => number): Figures =>
  Object.fromEntries(Object.entries(rows).map(([kind, row]) => [kind, figure(row)]))

const cells = (row: Figures): (string | number)[] => CLASSES.map((kind) => row[kind] ?? '')

/** Each class's ratio, then their geometric means over the multi-word classes and over all. */
function ratios(above: Figures, below: Figures): (string | number)[] {
  const ratio = (kind: QueryClass): number => (above[kind] ?? Number.NaN) / (below[kind] ?? Number.NaN)
  const mean = (kinds: readonly QueryClass[]): number =>
    kinds.reduce((product, kind) => product * ratio(kind), 1) ** (1 / kinds.length)
  return [...CLASSES.map(ratio), mean(MULTI_WORD), mean(CLASSES)].map((value) =>
    Number.isNaN(value) ? '' : `${value.toFixed(2)}x`,
  )
}

function compare(language: Language, seed: number): void {
  const folder = tempFolder()
  const workload = writeWorkload(language, folder, seed)
  const { corpus } = workload
  const analyzers = ANALYZERS[language]
  const path = join(folder, 'whole.seg')

  const ours = lanshan<Indexed>('indexCorpus', { corpus, path })
  const theirs = analyzers.map((name) => lucene<LuceneIndexed>('index', corpus, join(folder, name), name))
  const { docs, input_mb: megabytes, cpu_seconds: yardstick } = theirs[0]
  const indexRow = (name: string, seconds: number, bytes: number): (string | number)[] => [
    name,
    seconds,
    megabytes / seconds,
    `${(yardstick / seconds).toFixed(2)}x`,
    bytes / 1e6,
  ]
  printTable(`${language}: indexing ${docs} pages, ${megabytes} MB`, [
    ['', 'CPU s', 'MB per CPU s', 'speed', 'index MB, without stored text'],
    indexRow('Lanshan', ours.cpuSeconds, ours.listBytes),
    ...theirs.map((row, at) => indexRow(`Lucene ${analyzers[at]}`, row.cpu_seconds, row.index_bytes)),
  ])

  const time = (request: object): TimedClasses =>
    lanshan('timeClasses', { ...workload, sources: [path], ...request })
  const best = (timed: TimedClasses): Figures => figures(timed, (row) => row.best)
  function timeLucene(name: string, queries: string): { micros: Figures; withHits: Figures } {
    type Classes = Record<QueryClass, { best_us: number; with_hits: number }>
    const { classes } = lucene<{ classes: Classes }>('bench', join(folder, name), name, queries)
    return {
      micros: figures(classes, (row) => row.best_us),
      withHits: figures(classes, (row) => row.with_hits),
    }
  }
  function rowsBeside(name: string, queries: string, timed: TimedClasses): (string | number)[][] {
    const { micros, withHits } = timeLucene(name, queries)
    const first = figures(timed, (row) => row.first)
    return [
      [`Lucene ${name}, warm, µs`, ...cells(micros)],
      ['  Lanshan warm, speed', ...ratios(micros, best(timed))],
      ['  Lanshan unseen, speed', ...ratios(micros, first)],
      [
        '  with hits, ours/theirs',
        ...CLASSES.map((kind) => (timed[kind] ? `${timed[kind].withHits}/${withHits[kind]}` : '')),
      ],
    ]
  }
  const head = ['', ...CLASSES, 'mean of last 4', 'mean of 6']
  function report(title: string, queries: string, names: string[]): TimedClasses {
    const timed = time({ queries })
    printTable(`${language}: ${title}`, [
      head,
      ['Lanshan, warm, µs', ...cells(best(timed))],
      ['Lanshan, unseen, µs', ...cells(figures(timed, (row) => row.first))],
      ...names.flatMap((name) => rowsBeside(name, queries, timed)),
    ])
    return timed
  }
  const plain = best(report(`top 10, seed ${seed}`, workload.queries, analyzers.slice(0, 2)))
  report('queries that people typed', writeRealQueries(language, folder), analyzers.slice(0, 1))

  const { split, sited, siteFilter } = lanshan<Variants>('writeVariants', { corpus, folder })
  printTable(`${language}: time against the plain case, warm`, [
    head,
    ['10 segments, 10% deleted', ...ratios(best(time({ sources: split })), plain)],
    ['site: one of 20', ...ratios(best(time({ sources: [sited], prefix: siteFilter })), plain)],
  ])
}

const { values } = parseArgs({ options: { seed: { type: 'string' }, language: { type: 'string' } } })
const seed = Number(values.seed ?? randomInt(100, 10_000))
const languages = (['en', 'zh'] as const).filter((language) => language === (values.language ?? language))
if (languages.length === 0 || !Number.isInteger(seed))
  throw new Error('--language is en or zh, and --seed a whole number')
try {
  for (const language of languages) compare(language, seed)
} finally {
  await cleanUp()
}
