import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/harness/folder.ts'
import { evaluate } from './evaluate.ts'

const CORPUS = '{"_id":"a/1","text":"cat"}\n{"_id":"b","title":"","text":"cat and many other pets"}\n'

function collection(qrels: string, corpus = CORPUS): string {
  const folder = tempFolder()
  mkdirSync(join(folder, 'qrels'))
  writeFileSync(join(folder, 'corpus.jsonl'), corpus)
  writeFileSync(join(folder, 'queries.jsonl'), '{"_id":1,"text":"cat"}\n{"_id":"2","text":"unjudged"}\n')
  writeFileSync(join(folder, 'qrels/test.tsv'), qrels)
  return folder
}

test.each([
  ['BEIR', 'query-id\tcorpus-id\tscore\n1\tb\t1\n'],
  ['TREC', '1 0 b 1\n1 0 a/1 0\n'],
  ['a spreadsheet', '\ufeffMy judgements,,\r\n\r\nQuery,Doc,Score\r\n"1","b",1.0\r\n,,\r\n'],
])('judgements as %s writes them give the same figures', async (_, qrels) => {
  expect(await evaluate(collection(qrels))).toMatchObject({
    documents: 2,
    queries: 1,
    recall: 1,
    mrr: 0.5,
    ndcg10: expect.closeTo(1 / Math.log2(3)),
  })
})

test.each([
  ['1\tb\t1\n1\ta/1\tgood\n', CORPUS, /test.tsv, line 2, is not/],
  ['9\tb\t1\n', CORPUS, /query 9 is judged, but/],
  ['1\tb\t1\n', `${CORPUS}{"_id":"b","text":""}`, /line 3, repeats the id b/],
  ['1\tb\t1\n', '{', /line 1, is not JSON/],
])('a faulty collection is refused with the place of the fault (%#)', async (qrels, corpus, message) => {
  await expect(evaluate(collection(qrels, corpus))).rejects.toThrow(message)
})
