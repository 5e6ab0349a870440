import { writeFile } from 'node:fs/promises'
import { type Evaluation, evaluate } from '../../search/evaluation/evaluate.ts'
import { MODELS } from '../../search/types.ts'
import type { Invocation } from '../invocation.ts'

type Options = { model?: string; split?: string; run?: string }

export async function run({ args: [folder], options, output }: Invocation<Options>): Promise<void> {
  const model = MODELS.find((name) => name === (options.model ?? 'bm25').toLowerCase())
  if (!model) throw new Error(`--model must be one of ${MODELS.join(', ')}.`)
  const lines: string[] = []
  const evaluation = await evaluate(folder, {
    model,
    split: options.split,
    onProgress: (message) => output.progress(message),
    onRanking(query, documents) {
      if (!options.run) return
      // trec_eval sorts by score, which says nothing of full and partial matches, so the rank stands for it.
      for (const [index, id] of documents.entries()) {
        lines.push(`${query} Q0 ${id} ${index + 1} ${documents.length - index} lanshan-${model}\n`)
      }
    },
  })
  if (options.run) await writeFile(options.run, lines)
  if (evaluation.refused > 0)
    output.warn(`${evaluation.refused} queries are past the query limits and score 0.`)
  output.result(evaluation, report(evaluation))
}

function report({ model, documents, queries, depth, latencyMs, ...measures }: Evaluation): string {
  const times = Object.entries(latencyMs).map(([name, ms]) => `${name} ${ms.toFixed(2)} ms`)
  const rows = [
    ['P@10', measures.precision10.toFixed(4)],
    [`Recall@${depth}`, measures.recall.toFixed(4)],
    [`MAP@${depth}`, measures.map.toFixed(4)],
    [`MRR@${depth}`, measures.mrr.toFixed(4)],
    ['nDCG@10', measures.ndcg10.toFixed(4)],
    ['Latency', times.join(', ')],
    ['Throughput', `${Math.round(measures.queriesPerSecond)} queries a second on one thread`],
  ]
  const heading = `${model} on ${documents} documents and ${queries} queries`
  return [heading, ...rows.map(([name, value]) => name.padEnd(12) + value)].join('\n')
}
