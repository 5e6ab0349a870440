import { beforeAll, expect, test } from 'vitest'
import { serveSite } from '../harness/site.ts'
import { crawlRig, everyPath, page, type Rig } from './rig.ts'
import { month, numberIn, TRAPS } from './traps.ts'

let rig: Rig
beforeAll(async () => {
  rig = await crawlRig()
})

test.each(TRAPS)(
  '$name is cut off, and the honest pages are all indexed',
  async ({ entrance, most, serve }) => {
    const honest = { '/a': page(['b']), '/b': page(['c']), '/c': page() }
    const site = await serveSite(everyPath({ '/': page([entrance, '/a']), ...honest }, serve))
    const id = await rig.crawl(site)
    expect(await rig.paths(site)).toEqual(expect.arrayContaining(Object.keys(honest)))
    expect(site.requests.length - 6).toBeLessThanOrEqual(most)
    expect((await rig.api('GET', `/seeds/${id}/urls?reason=trap`)).total).toBeGreaterThan(0)
  },
)

test('a history, and numbers that resemble dates, are no calendar', async () => {
  const chains = [
    ['/events/1949-10', '/events/1950-06', '/events/1978-12'],
    ['/scalc/20100100', '/scalc/12040400', '/scalc/12080600'],
    ['/update/20010203', '/update/10010203'],
  ]
  const pages = chains.flatMap((chain) => chain.map((path, at) => [path, page(chain.slice(at + 1, at + 2))]))
  const site = await serveSite({ '/': page(chains.map(([first]) => first)), ...Object.fromEntries(pages) })
  await rig.crawl(site)
  expect((await rig.paths(site)).sort()).toEqual(['/', ...chains.flat()].sort())
})

test('an honest site is taken whole, though deep, dated and told apart by numbers alone', async () => {
  const [lists, each] = [60, 20]
  const site = await serveSite(
    everyPath({ '/': page(['/list?page=0', '/archive/2009-01']) }, (url) => {
      const number = numberIn(url)
      if (url.startsWith('/item')) return page(['/'], { text: `Part number ${number}.` })
      if (url.startsWith('/archive')) {
        const next = number * 12 + Number(url.slice(-2))
        return page(next < 2019 * 12 ? [month(next)] : [])
      }
      const items = Array.from({ length: each }, (_, at) => `/item/${number * each + at}`)
      return page(number + 1 < lists ? [...items, `?page=${number + 1}`] : items, { text: `List ${number}` })
    }),
  )
  await rig.crawl(site)
  expect(await rig.paths(site)).toHaveLength(1 + lists + lists * each + 120)
})
