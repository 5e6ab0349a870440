import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openSearcher, writeSegment } from '../../lib/engine.ts'
import { CHUNK } from '../../lib/index/skips.ts'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'
import { Draws } from './random.ts'

const SIZE = 3000

test.each([1, 2, 3])(
  'a long list gives the right positions wherever it is entered (seed %i)',
  async (seed) => {
    const draws = new Draws(seed)
    const shuffled = () =>
      draws
        .list(SIZE, (doc) => [draws.next(), doc])
        .sort(([a], [b]) => a - b)
        .map(([, doc]) => doc)
    const run = (from, length) => draws.list(length, (at) => from + at)
    const docsByWord = Object.entries({
      甲: run(0, SIZE),
      乙: shuffled().slice(0, CHUNK),
      丙: shuffled().slice(0, CHUNK + 1),
      丁: shuffled().slice(0, 4 * CHUNK),
      戊: [...run(draws.below(500), 2 * CHUNK), ...run(2000 + draws.below(500), 3 * CHUNK)],
      己: run(SIZE - 300, 300),
    })
    const texts = draws.list(SIZE, () => '')
    for (const [word, docs] of docsByWord) {
      for (const doc of docs) texts[doc] += `${'又'.repeat(draws.below(9))}${word}`.repeat(1 + draws.below(6))
    }
    const path = join(tempFolder(), 'a.seg')
    await writeSegment(
      path,
      texts.map((text, doc) => ({ url: `https://example.org/${doc}`, title: '题', text })),
      { runBytes: draws.pick([undefined, 1_000_000]) },
    )
    const searcher = await openSearcher([path])
    onCleanUp(() => searcher.close())
    for (const [word] of docsByWord) {
      const [view, order] = [searcher.term(word), shuffled()]
      expect(order.map((doc) => [...view.positions(doc)].join())).toEqual(
        // The text follows the title and one free position.
        order.map((doc) =>
          [...texts[doc].matchAll(new RegExp(word, 'g'))].map(({ index }) => index + 2).join(),
        ),
      )
    }
  },
)
