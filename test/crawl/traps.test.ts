import { randomUUID } from 'node:crypto'
import { beforeAll, expect, test } from 'vitest'
import { serveSite } from '../harness/site.ts'
import { crawlRig, everyPath, page, type Rig } from './rig.ts'

let rig: Rig
beforeAll(async () => {
  rig = await crawlRig()
})

const numberIn = (url: string) => Number(/-?\d+/.exec(url)?.[0])
const month = (count: number) => `${Math.floor(count / 12)}-${String((count % 12) + 1).padStart(2, '0')}`
const THIS_MONTH = new Date().getFullYear() * 12

const traps: [name: string, entrance: string, most: number, serve: (url: string) => string][] = [
  ['a relative link that repeats', 'infra/www/', 10, () => page(['infra/www/'])],
  ['two relative links that multiply', 'x/', 300, () => page(['left/', 'right/'], { text: 'Welcome.' })],
  [
    'a calendar',
    `/calendar/${month(THIS_MONTH)}`,
    100,
    (url) => {
      const now = numberIn(url) * 12 + Number(url.slice(-2)) - 1
      return page([month(now - 1), month(now + 1)], { text: `No events in ${month(now)}.` })
    },
  ],
  [
    'a pager with no last page',
    '/list?page=1',
    520,
    (url) => page([`?page=${numberIn(url) + 1}`], { text: `Page ${numberIn(url)}: nothing found.` }),
  ],
  ['a parameter that is appended', '/s?a=1', 30, (url) => page([`${url}&p${url.length}=1`])],
  [
    'random tokens',
    '/t?token=0',
    1500,
    () =>
      page(
        [1, 2, 3].map(() => `?token=${randomUUID()}`),
        { text: 'Please log in.' },
      ),
  ],
]

test.each(traps)('%s is cut off, and the honest pages are all indexed', async (_, entrance, most, serve) => {
  const honest = { '/a': page(['b']), '/b': page(['c']), '/c': page() }
  const site = await serveSite(everyPath({ '/': page([entrance, '/a']), ...honest }, serve))
  const id = await rig.crawl(site)
  expect(await rig.paths(site)).toEqual(expect.arrayContaining(Object.keys(honest)))
  expect(site.requests.length - 6).toBeLessThanOrEqual(most)
  expect((await rig.api('GET', `/seeds/${id}/urls?reason=trap`)).total).toBeGreaterThan(0)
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
