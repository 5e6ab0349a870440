import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type nodejieba from 'nodejieba'
import { NO_NODE, ROOT, standardDictionary } from './dictionary.ts'

/** jieba weighs an unknown character by the least frequency of its list, and its extra words by the median. */
const LEAST_FREQUENCY = 2
const MEDIAN_FREQUENCY = 3

/** The entries that occur in `text`, and fillers that keep the whole list's least, median and sum. */
function excerpt(text: string): string {
  const dictionary = standardDictionary()
  const entries = new Map<string, number>()
  for (let start = 0; start < text.length; start++) {
    for (let end = start, node = ROOT; end < text.length; end++) {
      node = dictionary.step(node, text.charCodeAt(end))
      if (node === NO_NODE) break
      if (dictionary.frequencyAt(node)) entries.set(text.slice(start, end + 1), dictionary.frequencyAt(node))
    }
  }
  const fillers = [LEAST_FREQUENCY, ...new Array<number>(entries.size + 3).fill(MEDIAN_FREQUENCY)]
  fillers.push([...entries.values(), ...fillers].reduce((rest, each) => rest - each, dictionary.total))
  for (const [index, frequency] of fillers.entries()) entries.set(`\ue000${index}`, frequency)
  return [...entries].map(([word, frequency]) => `${word} ${frequency} x\n`).join('')
}

/**
 * nodejieba with only the words of `text`. It cuts that text and its parts as the whole list would,
 * and loads in a twentieth of the time.
 */
export function loadExcerpt(text: string): typeof nodejieba {
  const native: typeof nodejieba = createRequire(import.meta.url)('nodejieba')
  const folder = mkdtempSync(join(tmpdir(), 'lanshan-jieba-'))
  try {
    const files = { dict: join(folder, 'words'), idfDict: join(folder, 'idf') }
    writeFileSync(files.dict, excerpt(text))
    writeFileSync(files.idfDict, 'unused 1\n')
    native.load(files)
    return native
  } finally {
    rmSync(folder, { recursive: true })
  }
}
