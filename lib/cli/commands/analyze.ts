import { existsSync } from 'node:fs'
import { loadConfig } from '../../config/config.ts'
import { analyze } from '../../text/analysis.ts'
import { METHODS, type Method } from '../../text/segmenters.ts'
import { loadLexicon } from '../../words/live-lexicon.ts'
import type { Invocation } from '../invocation.ts'

const OTHER_NAMES: Record<string, Method> = {
  fmm: 'forward',
  rmm: 'reverse',
  bmm: 'reverse',
  'n-gram': 'ngram',
}

export async function run({
  args,
  options,
  output,
  context,
}: Invocation<{ method?: string; maxLength?: string }>): Promise<void> {
  const name = options.method?.toLowerCase() ?? 'jieba'
  const method = METHODS.find((known) => known === name || known === OTHER_NAMES[name])
  if (!method) throw new Error(`There is no method "${options.method}": choose one of ${METHODS.join(', ')}.`)
  const maxLength = options.maxLength === undefined ? undefined : Number(options.maxLength)
  if (maxLength !== undefined && !(Number.isInteger(maxLength) && maxLength >= 1 && maxLength <= 64)) {
    throw new Error('--max-length must be a whole number from 1 to 64.')
  }
  // Where nothing has been stored there are no user words, and no reason to create a database.
  const { dataDir, databaseUrl } = loadConfig()
  const lexicon = databaseUrl || existsSync(dataDir) ? await loadLexicon((await context()).sql) : undefined

  const { words, entities, keywords } = analyze(args.join(' '), { method, maxLength, lexicon })
  const lines = [
    `words     ${words.map(({ word }) => word).join(' / ')}`,
    `tags      ${words.map(({ word, tag }) => `${word}/${tag}`).join(' ')}`,
    `entities  ${entities.map(({ text, type }) => `${text} (${type})`).join(', ') || 'none'}`,
    `keywords  ${keywords.join(', ') || 'none'}`,
  ]
  output.result({ method, words, entities, keywords }, lines.join('\n'))
}
