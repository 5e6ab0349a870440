// Word F1 and speed of each segmenter on the Chinese GSD treebank, and how often a word's class is right.
// npm run bench -- segmenters [test|dev]
import { METHODS, segment } from '../lib/text/segmenters.ts'
import { percent, readData } from './language/data.ts'
import { type Sentence, scoreEdges, scoreNames, scoreWords } from './language/word-scores.ts'

const REPEATS = 20
const sentences = readData<Sentence>(`segmentation/ud-gsdsimp/${process.argv[2] ?? 'test'}.jsonl`)
const characters = sentences.reduce((sum, { text }) => sum + text.length, 0)

console.table(
  METHODS.map((method) => {
    const { precision, recall, f1, tags } = scoreWords(sentences, method)
    const before = process.cpuUsage()
    for (let round = 0; round < REPEATS; round++) for (const { text } of sentences) segment(text, { method })
    const { user, system } = process.cpuUsage(before)
    return {
      method,
      precision: percent(precision),
      recall: percent(recall),
      F1: percent(f1),
      'right cuts': percent(scoreEdges(sentences, method)),
      'word class': percent(tags),
      'M characters a CPU second': ((characters * REPEATS) / (user + system)).toFixed(1),
    }
  }),
)
const { precision, recall } = scoreNames(sentences)
console.log(`Names: precision ${percent(precision)}, recall ${percent(recall)}`)
