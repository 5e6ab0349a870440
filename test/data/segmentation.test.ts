import { expect, test } from 'vitest'
import { readData } from '../../bench/language/data.ts'
import { scoreEdges, scoreNames, scoreWords } from '../../bench/language/word-scores.ts'

const sentences = readData('segmentation/ud-gsdsimp/test.jsonl')

test('the default segmenter has the best word F1 of those that partition a text', () => {
  const { f1, tags } = scoreWords(sentences, 'jieba')
  for (const method of ['forward', 'reverse', 'bidirectional', 'fewest']) {
    const other = scoreWords(sentences, method).f1
    expect(other).toBeGreaterThan(0.76)
    expect(f1).toBeGreaterThan(other)
  }
  expect(scoreEdges(sentences, 'jieba')).toBeGreaterThan(0.97)
  expect(tags).toBeGreaterThan(0.78)
})

test("most names are the treebank's proper nouns, and most of those are found", () => {
  const { precision, recall } = scoreNames(sentences)
  expect(precision).toBeGreaterThan(0.78)
  expect(recall).toBeGreaterThan(0.7)
})
