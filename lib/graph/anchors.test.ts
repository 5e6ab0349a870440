import fc from 'fast-check'
import { expect, test } from 'vitest'
import { AnchorTexts } from './anchors.ts'

function gathered(links, sites = new Uint32Array(20)) {
  const anchors = new AnchorTexts(sites)
  for (const [page, text] of links) anchors.add(page, text)
  return anchors
}

test('a page is credited with each text, and more often with a usual one', () => {
  const link = fc.tuple(fc.nat(3), fc.constantFrom('招生', 'Fees', 'été', '𠮷野家'))
  const agrees = (links) => {
    const anchors = gathered(links)
    for (let page = 0; page < 4; page++) {
      const texts = links.filter(([target]) => target === page).map(([, text]) => text)
      const expected = [...new Set(texts)].flatMap((text) =>
        [1, 3, 9].filter((least) => texts.filter((other) => other === text).length >= least).map(() => text),
      )
      expect(anchors.of(page)).toBe(expected.sort().join('\n'))
    }
  }
  fc.assert(fc.property(fc.array(link, { size: 'large' }), agrees), { seed: 1 })
})

test('a text that leads all over a site describes nothing, but one that many sites use once does', () => {
  const links = Array.from({ length: 20 }, (_, page) => [page, '联系我们'])
  expect(gathered(links).of(0)).toBe('')
  expect(gathered(links, Uint32Array.from(links.keys())).of(19)).toBe('联系我们')
})

test('pointers and numbers are no description', () => {
  const texts = ['', '[12]', 'Next »', 'click here', '下一页', '查看更多', 'Next.js']
  expect(gathered(texts.map((text) => [0, text])).of(0)).toBe('Next.js')
})

test('thousands of long texts leave a page a few short ones, and later pages theirs', () => {
  const links = Array.from({ length: 60_000 }, (_, at) => [at % 20_000, `text ${at} ${'word '.repeat(40)}`])
  const anchors = gathered([...links, ...links.map(([, text]) => [0, text])], new Uint32Array(20_000))
  expect(anchors.of(0).length).toBeLessThan(500)
  expect(
    anchors
      .of(19_999)
      .split('\n')
      .map((line) => line.slice(0, 10)),
  ).toEqual(['text 19999', 'text 39999', 'text 59999'])
})
