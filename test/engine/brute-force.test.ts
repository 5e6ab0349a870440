import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Lexicon, mergeSegments, openSearcher, writeSegment } from '../../lib/engine.ts'
import { fullMatch, planQuery } from '../../lib/query/plan.ts'
import { partialMatch, unionMatch } from '../../lib/query/plan-partial.ts'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'
import { NaiveIndex } from './naive.ts'
import { Draws } from './random.ts'

const SEEDS = Array.from({ length: Number(process.env.LANSHAN_TEST_SEEDS ?? 10) }, (_, seed) => seed + 1)
const QUERIES = 80
const lexicon = new Lexicon({
  words: ['京图'],
  synonyms: [
    ['图书馆', ['index', '大学']],
    ['ran', ['apt-get']],
  ],
})

/** Documents cut into segments at random, some written in many runs, some deleted, some merged. */
async function randomIndex(draws) {
  const folder = tempFolder()
  const documents = draws.documents(draws.pick([40, 400, 1200]))
  const deletedShare = draws.pick([0, 0.1, 0.6])
  const cuts = draws.list(draws.below(6), () => Math.ceil(documents.length * (1 - draws.next() ** 3)))
  const bounds = [0, ...cuts.sort((a, b) => a - b), documents.length]
  const sources = []
  for (let at = 1; at < bounds.length; at++) {
    const [path, part] = [join(folder, `${at}.seg`), documents.slice(bounds[at - 1], bounds[at])]
    await writeSegment(path, part, { runBytes: draws.pick([undefined, 60_000]) })
    sources.push({ path, deleted: part.filter(() => draws.next() < deletedShare).map(({ id }) => id) })
  }
  const gone = new Set(sources.flatMap(({ deleted }) => deleted))
  const searcher = await openSearcher(
    sources.map(({ path }) => path),
    { cacheBytes: draws.pick([0, 30_000, undefined]) },
  )
  onCleanUp(() => searcher.close())
  // Lists cached now must not outlive what the refresh changes.
  for (let query = 0; query < 20; query++) searcher.top(draws.query())
  if (draws.below(2) === 0) {
    const path = join(folder, 'merged.seg')
    await mergeSegments(path, sources.splice(0, 1 + draws.below(sources.length)))
    sources.unshift({ path })
  }
  searcher.refresh(sources)
  const live = documents.filter(({ id }) => !gone.has(id))
  return { searcher, live, naive: new NaiveIndex(live) }
}

test.each(SEEDS)('every operator and filter gives what a scan gives (seed %i)', async (seed) => {
  const draws = new Draws(seed)
  const { searcher, naive } = await randomIndex(draws)
  const urlOf = (doc) => searcher.document(doc).url
  let withHits = 0
  for (const query of draws.list(QUERIES, () => draws.query())) {
    const options = { limit: draws.pick([1, 3, 10, 10, 100]), lexicon: draws.pick([undefined, lexicon]) }
    const top = (operator) =>
      searcher.top(query, { ...options, operator }).hits.map(({ doc, score }) => [urlOf(doc), score])
    const plan = planQuery(query, options.lexicon)
    const full = naive.rank(plan.terms, fullMatch(plan))
    const isFull = new Set(full.map(([url]) => url))
    const partial = naive.rank(plan.terms, partialMatch(plan)).filter(([url]) => !isFull.has(url))
    expect(top('and'), query).toEqual(full.slice(0, options.limit))
    expect(top('or'), query).toEqual(naive.rank(plan.terms, unionMatch(plan)).slice(0, options.limit))
    expect(top(undefined), query).toEqual([...full, ...partial].slice(0, options.limit))

    const total = searcher.count(fullMatch(plan))
    if (total.exact) expect(total.value, query).toBe(full.length)
    const newest = naive.matching(fullMatch(plan)).sort((a, b) => (b.date ?? 0) - (a.date ?? 0))
    expect(searcher.select(fullMatch(plan), options.limit, 'date').map(urlOf), query).toEqual(
      newest.slice(0, options.limit).map(({ url }) => url),
    )
    if (full.length > 0) withHits++
  }
  expect(withHits).toBeGreaterThan(QUERIES / 10)
})

test.each(SEEDS.slice(0, 4))('documents and positions come back as they went in (seed %i)', async (seed) => {
  const draws = new Draws(-seed)
  const { searcher, live, naive } = await randomIndex(draws)
  expect(searcher.size).toBe(live.length)
  for (const { id, anchors: _, linkScore, ...stored } of live) {
    const doc = searcher.find(stored.url)
    expect(searcher.document(doc)).toEqual(stored)
    expect([searcher.number(doc, 'id'), searcher.number(doc, 'linkScore')]).toEqual([id, linkScore])
    const term = draws.pick(['search', '=searches', '北京', '学', 'the'])
    expect(searcher.term(term).positions(doc)).toEqual(naive.positions(stored.url, term))
  }
})
