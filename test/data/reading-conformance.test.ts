import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { isAllowed, parseRobots } from '../../lib/crawl/robots.ts'
import { parseSitemap } from '../../lib/crawl/sitemap.ts'
import { normalizeUrl } from '../../lib/crawl/url.ts'
import { decode } from '../../lib/extract/charset.ts'
import { resolver } from '../../lib/extract/links.ts'

const read = (path) =>
  readFileSync(join(process.env.LANSHAN_TEST_DATA ?? '../shared/data', 'conformance', path))

const ROBOTS_EXCEPTIONS = {
  'RFC 9309 2.2.2 compares paths in one percent-encoding': [
    'correctness/non-ascii-paths-2-2',
    'correctness/non-ascii-paths-3-2',
    'correctness/non-ascii-paths-4-1',
  ],
  'RFC 9309 2.2.2 always allows /robots.txt': [
    'stress/327748-1-6',
    'stress/369883-1-6',
    'stress/369883-1-10',
    'stress/860237-1-10',
  ],
  'a group for AB42bot is not meant for a crawler named AB': [
    'stress/369883-1-7',
    'stress/369883-1-8',
    'stress/369883-1-9',
  ],
  'only Google takes Allow: /index.html to allow / as well': ['correctness/index-page-1-1'],
}

test('robots.txt files are read as the suite says, but for the listed exceptions', () => {
  const cases = JSON.parse(read('robots/cases.json'))
  const failed = cases.filter(({ robots, robotsBase64, agent, url, allowed }) => {
    const file = robots ?? Buffer.from(robotsBase64, 'base64')
    return isAllowed(parseRobots(file, agent), url || 'http://example.com/') !== allowed
  })
  expect(cases).toHaveLength(400)
  expect(failed.map(({ id }) => id).sort()).toEqual(Object.values(ROBOTS_EXCEPTIONS).flat().sort())
})

test('every page is decoded in the encoding that a browser picks', () => {
  const cases = JSON.parse(read('html-encoding/cases.json'))
  expect(cases).toHaveLength(82)
  const failed = cases.filter(({ html, htmlBase64, encoding }) => {
    const bytes = html === undefined ? Buffer.from(htmlBase64, 'base64') : Buffer.from(html)
    return decode(bytes, 'text/html').encoding !== encoding
  })
  expect(failed).toEqual([])
})

test.each(Object.entries(JSON.parse(read('sitemaps-feeds/expected.json'))))(
  '%s lists %i addresses',
  async (file, count) => {
    const { pages, sitemaps } = await parseSitemap(read(`sitemaps-feeds/${file}`), 'https://example.com/')
    expect(pages.length + sitemaps.length).toBe(count)
  },
)

const URL_EXCEPTIONS = {
  "Node 20's URL parser refuses a host whose xn-- label is not valid Punycode": [
    ...['xn', 'XN', 'Xn'].map((prefix) => `http://a.b.c.${prefix}--pokxncvks`),
    ...['xn', 'XN', 'xN'].map((prefix) => `http://10.0.0.${prefix}--pokxncvks`),
    'https://xn--/',
  ],
}

test('links resolve as the URL standard says, less the fragment, but for the listed exceptions', () => {
  const cases = JSON.parse(read('url/urltestdata.json'))
  expect(cases).toHaveLength(445)
  const failed = cases.filter(({ input, base, href, failure }) => {
    const url = resolver(base ?? 'about:blank', undefined, 'utf-8')(input)
    return url !== (failure ? undefined : href.split('#')[0])
  })
  const excepted = Object.values(URL_EXCEPTIONS).flat()
  expect(failed.filter(({ input }) => !excepted.includes(input))).toEqual([])
})

test('the crawl gives every spelling of a URL the name of its standard form', () => {
  const excepted = Object.values(URL_EXCEPTIONS).flat()
  for (const { input, base, href } of JSON.parse(read('url/urltestdata.json'))) {
    if (!excepted.includes(input))
      expect(normalizeUrl(input, base ?? undefined), input).toBe(href && normalizeUrl(href))
  }
})
