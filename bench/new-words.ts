// Hides a tenth of the dictionary's words that a corpus uses, and counts how many discovery finds again.
// npm run bench -- new-words [--show]
import { hash } from 'node:crypto'
import { readStandardDictionary, standardDictionary } from '../lib/text/dictionary.ts'
import { fold } from '../lib/text/fold.ts'
import { HAN_RUNS } from '../lib/text/han.ts'
import { likeliestCuts } from '../lib/text/likeliest-path.ts'
import { WordFinder } from '../lib/text/new-words.ts'
import { MAX_CANDIDATES, PAGE_LENGTH, SAMPLE_LENGTH } from '../lib/words/discover.ts'
import { percent, readData } from './language/data.ts'

const CORPORA = {
  'Linux articles': 'corpora/zh-lctt.jsonl.gz',
  laws: 'corpora/zh-laws.jsonl.gz',
  'web pages': 'relevance/zh-dureader-web/corpus.jsonl.gz',
  Wikipedia: 'relevance/zh-drcd/corpus.jsonl.gz',
}
/** A word counts as used from this many occurrences on. */
const USED = 10

const lot = (text: string): number => hash('md5', text, 'buffer').readUInt32BE()

function sampleOf(file: string): string[] {
  let length = 0
  return readData(file)
    .map(({ title, text }) => ({ text: `${title}\n${text.slice(0, PAGE_LENGTH)}`, place: lot(text) }))
    .sort((a, b) => a.place - b.place)
    .map(({ text }) => text)
    .filter((text) => {
      length += text.length
      return length <= SAMPLE_LENGTH
    })
}

function usedWords(pages: string[]): string[] {
  const counts = new Map<string, number>()
  for (const line of new Set(pages.flatMap((page) => fold(page).split('\n')))) {
    for (const { 0: run } of line.matchAll(HAN_RUNS)) {
      for (const word of likeliestCuts(standardDictionary(), run).map((end, at, ends) =>
        run.slice(ends[at - 1], end),
      ))
        counts.set(word, (counts.get(word) ?? 0) + 1)
    }
  }
  return [...counts].filter(([word, count]) => word.length > 1 && count >= USED).map(([word]) => word)
}

const rows = Object.entries(CORPORA).map(([corpus, file]) => {
  const pages = sampleOf(file)
  const hidden = new Set(usedWords(pages).filter((word) => lot(word) % 10 === 0))
  const dictionary = readStandardDictionary()
  for (const word of hidden) dictionary.add(word, 0)
  const before = process.cpuUsage()
  const finder = new WordFinder(dictionary)
  for (const page of pages) finder.read(page)
  const found = finder.candidates().map(({ word }) => word)
  const { user, system } = process.cpuUsage(before)
  const among = (first: number): number => found.slice(0, first).filter((word) => hidden.has(word)).length
  if (process.argv.includes('--show'))
    console.log(
      corpus,
      found
        .filter((word) => !hidden.has(word))
        .slice(0, 100)
        .join(' '),
    )
  return {
    corpus,
    'M characters': (pages.join('').length / 1e6).toFixed(1),
    hidden: hidden.size,
    'hidden among first 100': among(100),
    [`recall in ${MAX_CANDIDATES}`]: percent(among(MAX_CANDIDATES), hidden.size),
    candidates: found.length,
    'recall in all': percent(among(found.length), hidden.size),
    'CPU s': ((user + system) / 1e6).toFixed(1),
  }
})
console.table(rows)
