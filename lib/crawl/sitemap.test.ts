import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { MAX_SITEMAP_BYTES, parseSitemap } from './sitemap.ts'

const parse = (file) => parseSitemap(Buffer.from(file), 'https://a.test/maps/map.xml')
const A = 'https://a.test/a?x=1&y=2'
const ESCAPED = A.replace('&', '&amp;')
const DAY = Date.UTC(2024, 2, 5)
const URLSET = `<urlset><url><image:image><image:loc>/a.png</image:loc></image:image><loc> ${ESCAPED} </loc><lastmod>2024-03-05</lastmod></url></urlset>`

test.each([
  ['a sitemap', URLSET],
  ['a gzipped sitemap', gzipSync(URLSET)],
  ['a sitemap in UTF-16', Buffer.from(`\ufeff${URLSET}`, 'utf16le')],
  [
    'a sitemap with a prefix and CDATA',
    `\n<s:urlset><s:url><s:loc><![CDATA[${A}]]></s:loc><s:lastmod>2024-03-05</s:lastmod></s:url>`,
  ],
  [
    'RSS',
    `<rss><channel><link>/</link><image><url>/a.png</url></image><item><link>${ESCAPED}</link><pubDate>Tue, 05 Mar 2024 08:00:00 +0800</pubDate></item></channel></rss>`,
  ],
  [
    'Atom',
    `<feed><link href="/"/><entry><link rel="edit" href="/edit"/><link href="../a?x=1&amp;y=2"/><updated>2024-03-05T00:00:00Z</updated></entry></feed>`,
  ],
])('%s lists its pages and nothing else', async (_, file) => {
  expect(await parse(file)).toEqual({ pages: [{ url: A, lastmod: DAY }], sitemaps: [] })
})

test('an index lists sitemaps', async () => {
  expect(await parse('<sitemapindex><sitemap><loc>2.xml</loc></sitemap></sitemapindex>')).toEqual({
    pages: [],
    sitemaps: [{ url: 'https://a.test/maps/2.xml' }],
  })
})

test('a text sitemap lists the lines that are addresses', async () => {
  expect((await parse(`\ufeffOur pages\r\n\r\n ${A} \r\nftp://a.test/b\r\n`)).pages).toEqual([{ url: A }])
})

test('a file cut short gives its whole entries, and no half of an address', async () => {
  expect((await parse(`<urlset><url><loc>${ESCAPED}</loc></url><url><loc>https://a.te`)).pages).toEqual([
    { url: A },
  ])
})

test('entities that a file defines are not expanded', async () => {
  const file = '<!DOCTYPE urlset [<!ENTITY big "many words">]><urlset><url><loc>/&big;</loc></url></urlset>'
  expect((await parse(file)).pages).toEqual([{ url: 'https://a.test/&big;' }])
})

test('entries stop at the limit of the protocol', async () => {
  expect((await parse(`${A}\n`.repeat(50_010))).pages).toHaveLength(50_000)
})

test('a gzip bomb, damaged gzip and endless nesting are refused with their cause', async () => {
  await expect(parse(gzipSync(Buffer.alloc(MAX_SITEMAP_BYTES + 1), { level: 1 }))).rejects.toThrow(
    'larger than 50 MB',
  )
  await expect(parse(Buffer.from('1f8bffffffffffffffffffff', 'hex'))).rejects.toThrow('not valid gzip')
  await expect(parse('<a>'.repeat(1000))).rejects.toThrow('nests deeper')
})
