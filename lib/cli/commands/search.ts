import { searchQuery } from '../../api/routes/search-schemas.ts'
import { committedIndex } from '../../pipeline/live-searcher.ts'
import { liveCuration } from '../../portal/curation.ts'
import { searchOver } from '../../runtime/live-search.ts'
import type { Hit, SearchAnswer } from '../../search/types.ts'
import { expectOneQuery } from '../../text/jieba.ts'
import { loadLexicon } from '../../words/live-lexicon.ts'
import type { Invocation } from '../invocation.ts'

type Options = { limit?: string; offset?: string; model?: string; sort?: string; explain?: boolean }

export async function run({ args, options, output, context: open }: Invocation<Options>): Promise<void> {
  const parsed = searchQuery.safeParse({
    ...options,
    q: args.join(' '),
    explain: `${options.explain ?? false}`,
  })
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues
    throw new Error(`--${String(path[0])}: ${message}`)
  }
  const { q: query, ...request } = parsed.data
  expectOneQuery()
  const context = await open()
  const [index, lexicon, curation] = await Promise.all([
    context.use(committedIndex),
    loadLexicon(context.sql),
    context.use(liveCuration),
  ])
  const answer = await searchOver(index, () => lexicon).search({ query, ...request })
  const { promotions, isBlocked } = curation.current
  const related = answer.related.filter((other) => !isBlocked(other))
  const promoted = request.offset === 0 ? promotions.match(answer.correction ?? query) : []
  output.result({ ...answer, related, promoted }, report(answer, request.offset))
}

function report({ query, correction, total, hits }: SearchAnswer, offset: number): string {
  if (total.value === 0) return `Nothing matches ${query}`
  const count = `${total.exact ? '' : 'About '}${total.value} ${total.value === 1 ? 'result' : 'results'}`
  const heading = correction === null ? count : `Nothing matches ${query}\n${count} for ${correction}`
  return [heading, ...hits.map((hit, index) => entry(hit, offset + index + 1))].join('\n\n')
}

function entry({ title, url, snippet, cut, missing, score, explanation }: Hit, rank: number): string {
  const parts = explanation?.map(({ name, value, detail }) => `${value.toFixed(3)}  ${name} ${detail ?? ''}`)
  const lines = [
    `${rank}. ${title || url}`,
    url,
    `${cut.start ? '…' : ''}${snippet}${cut.end ? '…' : ''}`,
    missing.length > 0 ? `Missing: ${missing.join(', ')}` : '',
    ...(parts ? [`${score.toFixed(3)}  score, the sum of:`, ...parts] : []),
  ]
  return lines
    .map((line) => line.replace(/\s*\n\s*/g, ' ').trim())
    .filter((line) => line !== '')
    .join('\n   ')
}
