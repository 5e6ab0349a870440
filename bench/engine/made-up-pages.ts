import { crc32 } from 'node:zlib'
import type { IndexDocument } from 'lanshan/engine'
import { readCorpus } from './workload.ts'

const PAGE_BYTES = 2048
const PASSAGES = 4
const SITES = 1000

/**
 * Pages of about 2 KB, from each corpus in turn: a real title, four passages from random places, and a
 * made-up word, so that the dictionary grows with the pages.
 */
export function madeUpPages(corpora: readonly string[], count: number): Iterable<IndexDocument> {
  const sources = corpora.map(readCorpus).map((pages) => {
    const text = pages.map((page) => page.text).join('\n')
    const passageLength = Math.round((PAGE_BYTES / PASSAGES) * (text.length / Buffer.byteLength(text)))
    return { text, passageLength, titles: pages.map((page) => page.title) }
  })
  const draw = (page: number, part: number): number => Math.imul(crc32(`${page}:${part}`), 0x9e3779b1) >>> 0
  return (function* (): Generator<IndexDocument> {
    for (let page = 0; page < count; page++) {
      const { text, passageLength, titles } = sources[page % sources.length]
      const passages = Array.from({ length: PASSAGES }, (_, part) => {
        const start = draw(page, part) % (text.length - passageLength)
        return text.slice(start, start + passageLength)
      })
      const word = draw(page, -1)
        .toString(26)
        .replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)])
      yield {
        url: `https://site${page % SITES}.example/${page}`,
        title: titles[draw(page, -2) % titles.length],
        text: `${passages.join('\n')} ${word}`,
      }
    }
  })()
}
