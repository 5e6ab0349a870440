import { expect, test } from 'vitest'
import { Draws } from '../engine/random.ts'
import { marked, nameOf, numbered, serviceOver } from './rig.ts'

/** Words that no query here asks for, different for each seed. */
function filler(seed: number, count = 40): string {
  const draws = new Draws(seed)
  return draws.list(count, () => `x${draws.list(5, () => draws.pick([...'bcdfgkmp'])).join('')}`).join(' ')
}

test('words near each other, in the title, early in the text or on a well-linked page rank higher', async () => {
  const rest = filler(1)
  const pairs = [
    [`solar panel ${rest}`, `solar ${rest} panel`],
    [
      { title: 'solar panel care', text: rest },
      { title: 'care', text: `solar panel ${rest}` },
    ],
    [`solar panel ${rest}`, `${rest} solar panel`],
    [
      { text: 'solar panel', linkScore: 0.9 },
      { text: 'solar panel', linkScore: 0.1 },
    ],
  ]
  for (const [better, worse] of pairs) {
    const { names } = await serviceOver({ worse, better })
    expect(await names('solar panel', { fold: false })).toEqual(['better', 'worse'])
  }
})

test('among many matches, those on the subject of the best gain', async () => {
  const { names } = await serviceOver({
    ...numbered(3, (n) => ({ text: `jaguar jaguar engine ${filler(n, 3)}`, keywords: ['engine'] }), 'best'),
    ...numbered(10, (n) => `jaguar forest ${filler(n, 4)}`),
    car: `jaguar ${filler(9, 4)} engine`,
    engine: 'engine',
  })
  expect((await names('jaguar'))[3]).toBe('car')
  expect(await names('jaguar', { limit: 100 })).not.toContain('engine')
})

test('a page with the very title comes first, however many pages repeat its words', async () => {
  const { names } = await serviceOver({
    ...numbered(200, (n) => ({ title: `Backup backup ${n}`, text: 'backup '.repeat(9) })),
    own: { title: 'Backup', text: filler(1, 500) },
  })
  expect((await names('backup'))[0]).toBe('own')
  expect(await names('backup site:other.example')).toEqual([])
})

test('a short query with a stop word puts pages with its wording first, and marks it whole', async () => {
  const { ask } = await serviceOver({
    ...numbered(200, (n) => ({ title: `Group ${n}`, text: `By number, groups of groups. ${filler(n, 5)}` })),
    own: `A group. ${filler(1, 500)} Rows are gathered with GROUP BY.`,
  })
  const { hits } = await ask('group by')
  expect([nameOf(hits[0]), marked(hits[0])]).toEqual(['own', ['GROUP BY']])
  expect(hits[1].match).toBe('full')
})

test('a synonym is a full match that is marked, and ranks below the typed word', async () => {
  const { ask } = await serviceOver(
    { synonym: { title: '计算机入门', text: '计算机，计算机。' }, typed: `${filler(1, 200)} 也提到电脑。` },
    { synonyms: [['电脑', ['计算机']]] },
  )
  const { hits } = await ask('电脑')
  expect(hits.map((hit) => [nameOf(hit), hit.match, marked(hit)[0]])).toEqual([
    ['typed', 'full', '电脑'],
    ['synonym', 'full', '计算机'],
  ])
})

test('a partial match names the words that it lacks, as they were typed', async () => {
  const { ask } = await serviceOver({ a: 'Only the 大学 is here.' })
  expect((await ask('Libraries 大學 圖書館')).hits[0].missing).toEqual(['Libraries', '圖書館'])
})

test('only a query with no hits is corrected, and that can be turned down', async () => {
  const { ask } = await serviceOver({ a: '成都是四川的省会。', b: '银行', c: 'yinhang' })
  expect(await ask('chengdu')).toMatchObject({ query: 'chengdu', correction: '成都' })
  expect(await ask('chengdu', { correct: false })).toMatchObject({ correction: null, hits: [] })
  expect(await ask('yinhang')).toMatchObject({ correction: null, total: { value: 1 } })
})

test('the vector-space model scores by the cosine', async () => {
  const { ask } = await serviceOver({ a: 'cat cat dog', b: 'cat', c: 'bird' })
  const weight = 1 + Math.log(2)
  expect((await ask('cat', { model: 'tfidf' })).hits.map((hit) => [nameOf(hit), hit.score])).toEqual([
    ['b', expect.closeTo(1)],
    ['a', expect.closeTo(weight / Math.hypot(weight, 1))],
  ])
})

test('the inference network believes more in a page with both alternatives', async () => {
  const { ask } = await serviceOver({ one: 'cat fish', both: 'cat dog', none: 'bird' })
  const { hits } = await ask('cat | dog', { model: 'inference' })
  expect(hits.map(nameOf)).toEqual(['both', 'one'])
  for (const { score } of hits) expect(score).toSatisfy((belief) => belief > 0.4 && belief < 1)
})

test('the boolean model lists the full matches unranked', async () => {
  const { ask } = await serviceOver({ a: `cat ${filler(1)} dog`, b: 'cat', c: 'cat dog' })
  const { hits, total } = await ask('cat dog', { model: 'boolean' })
  expect(hits.map((hit) => [nameOf(hit), hit.score])).toEqual([
    ['a', 0],
    ['c', 0],
  ])
  expect(total).toEqual({ value: 2, exact: true })
})

test('sorted by date, the newest come first and the undated last', async () => {
  const dated = (year: number) => ({ text: 'news', date: Date.UTC(year, 0) })
  const { names } = await serviceOver({ undated: 'news news', old: dated(2001), recent: dated(2024) })
  expect(await names('news', { sort: 'date' })).toEqual(['recent', 'old', 'undated'])
})

test('near-duplicates fold into one hit, and pages that only share a template do not', async () => {
  const text = `manual ${filler(1, 300)}`
  const { ask } = await serviceOver({
    a: { title: 'Manual', text },
    copy: { title: 'Manual', text: `${text} printed today` },
    other: { title: 'Manual', text: `manual ${filler(1, 150)} ${filler(2, 150)}` },
  })
  const { hits, total } = await ask('manual')
  expect(hits.map((hit) => [hit.url, ...hit.duplicates].map((url) => nameOf({ url })).sort()).sort()).toEqual(
    [['a', 'copy'], ['other']],
  )
  expect(total.value).toBe(2)
  expect((await ask('manual', { fold: false })).hits).toHaveLength(3)
})

test('one site leaves room on the first page for others that match well, but not for poor ones', async () => {
  const { ask } = await serviceOver({
    ...numbered(80, (n) => `tea tea ${filler(n, 10)}`),
    good: { url: 'https://good.example/good', text: `tea tea ${filler(1, 12)}` },
    poor: { url: 'https://poor.example/poor', text: `${filler(2, 400)} tea` },
  })
  const { hits } = await ask('tea')
  expect(hits.map(nameOf).filter((name) => !/^p\d/.test(name))).toEqual(['good'])
  expect(hits[0].moreFromSite).toBe(true)
})

test('a total is exact for a small result, and an estimate says that it is one', async () => {
  const { ask } = await serviceOver(
    numbered(3000, (n) => `${n % 2 ? 'odd' : ''} ${n % 3 ? '' : 'third'} ${n % 30 ? '' : 'rare'}`),
  )
  expect((await ask('rare')).total).toEqual({ value: 100, exact: true })
  expect((await ask('odd')).total).toEqual({ value: 1500, exact: true })
  const { value, exact } = (await ask('odd third')).total
  expect(Math.abs(value - 2000)).toBeLessThanOrEqual(exact ? 0 : 200)
})

test('related searches narrow the query by keywords of its best pages, and have hits', async () => {
  const { ask } = await serviceOver({
    a: { text: '防火墙的规则和端口', keywords: ['防火墙', '规则', '端口'] },
    b: { text: '防火墙端口', keywords: ['端口'] },
    c: { text: '打印机', keywords: ['打印机'] },
  })
  const { related } = await ask('防火墙')
  expect(related).toEqual(['防火墙 端口', '防火墙 规则'])
  for (const query of related) expect((await ask(query)).hits[0].match).toBe('full')
})

test('similar pages share keywords with a page, and never include it', async () => {
  const { names } = await serviceOver({
    a: { title: 'Firewall rules', text: 'The firewall filters packets with nftables.' },
    ab: 'Write nftables rules for the firewall, which filters packets.',
    c: 'Knead the dough, and leave the packets of yeast.',
    d: 'Nothing alike.',
  })
  expect(await names('', { similar: 'https://example.org/a' })).toEqual(['ab'])
  expect(await names('', { similar: 'https://example.org/unknown' })).toEqual([])
})

test('a snippet does not repeat the title, and nosnippet and noarchive are honoured', async () => {
  const { ask, snapshot } = await serviceOver({
    plain: { title: 'Tea', text: 'Tea\nGreen tea is a drink.' },
    nosnippet: { text: 'coffee secret', meta: { nosnippet: true } },
    noarchive: { text: 'cocoa', meta: { noarchive: true } },
  })
  expect((await ask('tea')).hits[0]).toMatchObject({ snippet: 'Green tea is a drink.', snapshot: true })
  expect((await ask('coffee')).hits[0]).toMatchObject({ snippet: '', snapshot: false })
  expect((await ask('cocoa')).hits[0]).toMatchObject({ snippet: 'cocoa', snapshot: false })
  expect(snapshot('https://example.org/plain', 'green')?.highlights).toEqual({ title: [], text: [[4, 9]] })
  expect(snapshot('https://example.org/noarchive', 'cocoa')).toBeUndefined()
})

test('suggestions put popular queries first, and leave out blocked terms and deleted pages', async () => {
  const { suggest, setPopular, searcher, path } = await serviceOver({
    a: { title: '银行卡', id: 1 },
    b: { title: '银河系', id: 2 },
    c: { title: '音乐', id: 3 },
  })
  expect((await suggest('yh')).sort()).toEqual(['银河系', '银行卡'])
  expect(await suggest('yinxing')).toEqual([])
  setPopular([{ query: '银行利率', count: 5 }], ['银河'])
  expect(await suggest('银')).toEqual(['银行利率', '银行卡'])
  searcher.refresh([{ path, deleted: [1] }])
  expect(await suggest('银')).toEqual(['银行利率'])
})

test.each([
  ['wifi', 'Connect to Wi-Fi.', 'Wi-Fi'],
  ['email', 'Send an e-mail by mail.', 'e-mail'],
  ['nodejs', 'It runs on Node.js.', 'Node.js'],
  ['wi-fi', 'Connect to WiFi.', 'WiFi'],
  ['12,000', 'It costs 12000 yuan.', '12000'],
])('%s is corrected to the open or closed form that the page has', async (query, text, written) => {
  const { hits, correction } = await (await serviceOver({ a: text })).ask(query)
  expect(correction).not.toBeNull()
  expect(marked(hits[0])).toContain(written)
})

test('a space between site: and a host is passed over', async () => {
  const { names } = await serviceOver({ a: '招生简章', b: '招生计划' })
  expect(await names('招生 site： example.org/a')).toEqual(['a'])
})

test('lang: passes over a region', async () => {
  const { names } = await serviceOver({
    a: { text: 'Linux 入门', lang: 'zh' },
    b: { text: 'Linux', lang: 'en' },
  })
  expect([await names('linux lang:zh-CN'), await names('linux lang:en_US')]).toEqual([['a'], ['b']])
})
