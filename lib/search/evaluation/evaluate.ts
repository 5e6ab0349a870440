import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { IndexDocument } from '../../index/document.ts'
import { writeSegment } from '../../index/write-segment.ts'
import { QueryLimitError } from '../../query/parse.ts'
import { Searcher } from '../../query/searcher.ts'
import { extractKeywords } from '../../text/keywords.ts'
import { createSearchService } from '../service.ts'
import { MAX_LIMIT, type Model, type SearchService } from '../types.ts'
import { type JudgedQuery, readCorpus, readJudgedQueries } from './beir.ts'
import { type Metrics, meanMetrics, metricsOf } from './metrics.ts'

export interface EvaluationOptions {
  model?: Model
  /** Which file of `qrels` to judge by. */
  split?: string
  onProgress?(message: string): void
  /** Is told each query's ranking, as document ids. */
  onRanking?(query: string, documents: readonly string[]): void
}

/** Recall, MAP and MRR are of the first `depth` hits. Times are of a first page with its snippets. */
export interface Evaluation extends Metrics {
  model: Model
  documents: number
  queries: number
  /** Queries past the limits of the query language. They score 0. */
  refused: number
  depth: number
  latencyMs: { mean: number; p50: number; p95: number; p99: number }
  queriesPerSecond: number
}

const ADDRESS = 'http://collection.invalid/'

/** Indexes a BEIR collection in a temporary folder and asks it every judged query, as the result page would. */
export async function evaluate(folder: string, options: EvaluationOptions = {}): Promise<Evaluation> {
  const queries = await readJudgedQueries(folder, options.split ?? 'test')
  const scratch = await mkdtemp(join(tmpdir(), 'lanshan-eval-'))
  try {
    const segment = join(scratch, 'collection.seg')
    const { documents } = await writeSegment(segment, documentsOf(folder, options))
    if (documents === 0) throw new Error(`The corpus of ${folder} is empty.`)
    const searcher = new Searcher([segment])
    try {
      return { documents, ...(await ask(createSearchService(searcher), queries, options)) }
    } finally {
      searcher.close()
    }
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}

async function* documentsOf(
  folder: string,
  { onProgress }: EvaluationOptions,
): AsyncGenerator<IndexDocument> {
  let count = 0
  for await (const { id, title, text } of readCorpus(folder)) {
    if (++count % 1000 === 0) onProgress?.(`Indexing: ${count} documents`)
    yield { url: ADDRESS + encodeURIComponent(id), title, text, keywords: extractKeywords({ title, text }) }
  }
}

async function ask(
  service: SearchService,
  queries: readonly JudgedQuery[],
  { model = 'bm25', onProgress, onRanking }: EvaluationOptions,
): Promise<Omit<Evaluation, 'documents'>> {
  const metrics: Metrics[] = []
  const answered: string[] = []
  for (const { id, text, judgements } of queries) {
    onProgress?.(`Judging: ${metrics.length} of ${queries.length} queries`)
    const answer = await service.search({ query: text, model, limit: MAX_LIMIT }).catch((error) => {
      if (!(error instanceof QueryLimitError)) throw error
    })
    if (answer) answered.push(text)
    const ranking = answer?.hits.map(({ url }) => decodeURIComponent(url.slice(ADDRESS.length))) ?? []
    onRanking?.(id, ranking)
    metrics.push(metricsOf(ranking, judgements))
  }
  if (answered.length === 0) throw new Error('Every query is past the limits of the query language.')
  const times: number[] = []
  for (const query of answered) times.push((await service.search({ query, model })).tookMs)
  times.sort((a, b) => a - b)
  const mean = times.reduce((sum, time) => sum + time, 0) / times.length
  const percentile = (share: number): number => times[Math.ceil(share * times.length) - 1]
  return {
    model,
    queries: queries.length,
    refused: queries.length - answered.length,
    depth: MAX_LIMIT,
    ...meanMetrics(metrics),
    latencyMs: { mean, p50: percentile(0.5), p95: percentile(0.95), p99: percentile(0.99) },
    queriesPerSecond: 1000 / mean,
  }
}
