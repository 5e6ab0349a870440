import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { extractHtml } from './html.ts'
import { MAX_DEPTH, MAX_LINKS, MAX_TITLE } from './limits.ts'

const read = (html, url = 'https://a.test/news/1.html', contentType = 'text/html; charset=utf-8') =>
  extractHtml({ bytes: Buffer.from(html), url, contentType })
const urls = (page) => page.links.map(({ url }) => url)

describe('text', () => {
  test.each([
    ['<p>one<p>two<br>three</p>four', 'one\ntwo\nthree\nfour'],
    ['<p>in<b>line</b> <i>words</i>', 'inline words'],
    ['<table><tr><td>a<td>b<tr><td>c</table>', 'a\nb\nc'],
    ['<p>a &amp;amp; b&nbsp;&#x4e2d;&copy', 'a &amp; b 中©'],
    ['<p>soft&shy;ware\0', 'software'],
    ['<script>"<p>no"</script><style>p{}</style><!-- no --><template><p>no</template>yes', 'yes'],
    ['<svg><title/><text>no</text></svg><script src="a.js"/>yes', 'yes'],
    ['<p><ruby>汉<rt>hàn</rt>字<rt>zì</rt></ruby>', '汉字'],
    ['<p>北京\n  大学 and\nmore', '北京大学 and more'],
    ['<h2>通　知</h2>', '通知'],
    ['<h2>Usage<a href="#usage">¶</a></h2>', 'Usage'],
    ['<p><a href="/a">Home</a><a href="/b">About</a>', 'Home About'],
    ['<p>a</body></html><p>b', 'a\nb'],
  ])('%j reads %j', (html, text) => {
    expect(read(html).text).toBe(text)
  })

  test('elements deeper than the limit keep their words', () => {
    const depth = 20 * MAX_DEPTH
    const { text } = read(`${'<div>word '.repeat(depth)}${'</x>'.repeat(depth)}`)
    expect(text.split('\n')).toHaveLength(depth)
  })
})

describe('links', () => {
  test('are resolved against <base>, once each, with their first text', () => {
    const page =
      read(`<base href="/forum/"><a href="topic/8/#a"><img alt="Eight"></a><a href="topic/8/">again</a>
      <a href="?&amp;p=2">next</a><a href="mailto:a@a.test">mail</a><a href="javascript:go()">go</a><a href="#top">top</a>`)
    expect(page.links).toMatchObject([
      { url: 'https://a.test/forum/topic/8/', text: 'Eight' },
      { url: 'https://a.test/forum/?&p=2', text: 'next' },
    ])
  })

  test('include frames, image maps and feeds', () => {
    const page = read(
      `<link rel="alternate" type="application/rss+xml" href="/feed"><iframe src="/frame"></iframe><area href="/map">`,
    )
    expect(page.links.map(({ kind }) => kind)).toEqual(['feed', 'frame', 'anchor'])
  })

  test('are nofollow only when every mention is', () => {
    const page = read('<a href="a" rel="ugc"></a><a href="b" rel="NOFOLLOW"></a><a href="b"></a>')
    expect(page.links.map(({ nofollow }) => nofollow)).toEqual([true, false])
  })

  test("keep the page's encoding in the query, and UTF-8 in the path", () => {
    const html = Buffer.from('<a href="\xba\xe9?name=\xba\xe9">x</a>', 'latin1')
    expect(urls(read(html, 'https://a.test/', 'text/html; Charset=gb2312'))).toEqual([
      'https://a.test/%E6%B4%AA?name=%BA%E9',
    ])
  })

  test('stop at the limit', () => {
    const html = Array.from({ length: MAX_LINKS + 10 }, (_, at) => `<a href="${at}">x</a>`).join('')
    expect(read(html).links).toHaveLength(MAX_LINKS)
  })
})

describe('what a page says of itself', () => {
  test('description, canonical address and robots directives', () => {
    const page = read(`<META NAME="Description" CONTENT=" About  us "><link rel="canonical" href="/us">
      <meta name="robots" content="noarchive"><meta name="lanshan" content="NOINDEX"><meta name="otherbot" content="nofollow">`)
    expect(page).toMatchObject({
      description: 'About us',
      canonical: 'https://a.test/us',
      noarchive: true,
      noindex: true,
      nofollow: false,
    })
  })

  test.each([
    ['<meta http-equiv="Refresh" content="0; URL=\'/new\'">', 'https://a.test/new'],
    ['<meta http-equiv="refresh" content="3,new">', 'https://a.test/news/new'],
    ['<meta http-equiv="refresh" content="600; url=/logout">', undefined],
    ['<meta http-equiv="refresh" content="5; url=1.html">', undefined],
    ['<noscript><meta http-equiv="refresh" content="0; url=/enable"></noscript>', undefined],
  ])('%s leads to %s', (html, refresh) => {
    expect(read(html).refresh).toBe(refresh)
  })
})

test.each([
  ['<div id="root"></div>', true],
  ['<nav><a href="/a">About</a></nav><div id="app"></div>', true],
  ['<a href="/">Home</a><p>Loading…', true],
  ['<a href="/">首页</a><p>正在加载，请稍候', true],
  ['<a href="/">首页</a><h1>停止加载</h1>', false],
  ['<a href="/">Home</a><p>java.loading.Loader', false],
  [`<div id="app"></div><p>${'A page that has plenty to say without any script. '.repeat(6)}`, false],
])('with a script, %j needs it: %s', (html, expected) => {
  expect(read(`<script src="app.js"></script>${html}`).needsScript).toBe(expected)
  expect(read(html).needsScript).toBe(false)
})

test.each([
  ['<main></main>', '', true],
  ['<ul id="list"></ul>', 'list.innerHTML = rows.join("")', true],
  ['<form><input></form><ul id="list"></ul>', 'list.innerHTML = found.join("")', false],
  ['', 'document.write("<p>" + text)', true],
  ['', 'document.write(unescape("%3Cscript src=count.js%3E"))', false],
  ['<span id="year"></span>', 'year.textContent = new Date().getFullYear()', false],
])('a short page with %j and the script %j needs it: %s', (html, code, expected) => {
  const frame = '<a href="/">Home</a><h1>News</h1>'
  expect(read(`${frame}${html}<script>${code}</script>`).needsScript).toBe(expected)
})

test('any soup of tags keeps each word exactly once, in well-formed text', () => {
  const names = 'p div li ul table tr td h1 h2 a b nav footer main article pre span br figcaption'.split(' ')
  const attributes = [
    '',
    ' hidden',
    ' href="/x"',
    ' class="comment"',
    ' class="post-body"',
    ' class="sidebar"',
    ' id="app"',
  ]
  const piece = fc.oneof(
    fc
      .tuple(fc.constantFrom(...names), fc.constantFrom(...attributes))
      .map(([name, rest]) => `<${name}${rest}>`),
    fc.constantFrom(...names).map((name) => `</${name}>`),
    fc.constantFrom(' WORD ', ` WORD ${'and so on '.repeat(12)}. `, '&#0;', '&#xd800;', '\0'),
  )
  const head = fc.constantFrom(
    '',
    '<meta property="og:title" content="T">',
    '<meta name="generator" content="phpBB">',
  )
  fc.assert(
    fc.property(head, fc.array(piece, { maxLength: 120, size: 'max' }), (head, pieces) => {
      const words = []
      const html = pieces.join('').replaceAll('WORD', () => `w${words.push(`w${words.length + 1}`)}`)
      const { text, aside, comments } = read(head + html)
      const all = [text, aside, comments].join('\n')
      expect((all.match(/w\d+/g) ?? []).sort()).toEqual(words.sort())
      expect(all.isWellFormed() && !all.includes('\0')).toBe(true)
    }),
    { seed: 5, numRuns: 500 },
  )
})

test('nothing that is kept of a page keeps its source alive', () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const used = () => {
    // Twice, as the first pass only releases the memory outside the heap.
    collect()
    collect()
    return process.memoryUsage().heapUsed + process.memoryUsage().external
  }
  const source = (at) => `<html lang="en-GB-oxendict-x-a"><title>${'A long title '.repeat(MAX_TITLE)}</title>
    <meta name="description" content="A description of page ${at}"><link rel="canonical" href="https://a.test/canonical/${at}">
    <p class="a-class-of-its-own-${at}">The only paragraph of page ${at}</p><nav><a href="https://a.test/next/${at}">The text of a link</a></nav>
    <script>${'x'.repeat(3e6)}</script>`
  const before = used()
  const pages = Array.from({ length: 30 }, (_, at) => read(source(at)))
  expect(used() - before).toBeLessThan(15e6)
  expect(pages[0].title).toHaveLength(MAX_TITLE)
})
