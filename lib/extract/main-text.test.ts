import { describe, expect, test } from 'vitest'
import { extractHtml } from './html.ts'

const read = (html, url = 'https://a.test/page') =>
  extractHtml({ bytes: Buffer.from(html), url, contentType: 'text/html; charset=utf-8' })
const sentence = (name) =>
  `${name} is a sentence of the kind that people write when they have something to say at length.`
const p = (...names) => names.map((name) => `<p>${sentence(name)}</p>`).join('')
const lines = (...names) => names.map(sentence).join('\n')
const links = (...texts) => texts.map((text, at) => `<li><a href="/${at}">${text}</a></li>`).join('')
const MENU = `<ul class="top-menu">${links('Home', 'News', 'Contact')}</ul>`
const FOOTER = `<div id="footer">${p('Imprint')}</div>`

describe('an article', () => {
  const teaser = (name) =>
    `<div class="card"><h3><a href="/${name}">The headline of the story about ${name}</a></h3>${p(name)}</div>`
  const page = read(`<title>The bridge opens</title><meta property="og:title" content="The bridge opens">
    <div class="cookie-notice">${p('Cookies')}</div>${MENU}
    <article><h1>The bridge opens</h1><div class="byline">By a reporter</div>
      <section>${p('First', 'Second')}<div class="ad-slot">${p('Buy')}</div><h2>What comes next</h2>${p('Third')}</section>
      <section>${p('Fourth')}<p>Sign up for our daily newsletter to get more of the same in your mail.</p></section>
    </article>
    <div>${['cats', 'dogs', 'owls'].map(teaser).join('')}</div>
    <ol class="comment-list"><li><span class="author">reader1</span>${p('Praise')}</ol>${FOOTER}`)

  test('is its paragraphs and subheadings', () => {
    expect(page.text).toBe(`${lines('First', 'Second')}\nWhat comes next\n${lines('Third', 'Fourth')}`)
  })

  test("has its readers' comments apart, and the rest in the aside", () => {
    expect(page.comments).toBe(sentence('Praise'))
    for (const word of ['Cookies', 'Contact', 'reporter', 'Buy', 'owls', 'Imprint'])
      expect(page.aside).toContain(word)
  })

  test('is found in a table layout with no hints, by its dateline', () => {
    const text = [
      '根据学校的统一安排，今年寒假自一月十五日开始，至二月二十日结束。',
      '假期中图书馆每周二和周五照常开放，请各位读者相互转告。',
    ]
    const notice =
      read(`<title>寒假安排-某某大学</title><table><tr><td><ul>${links('学校概况', '院系设置')}</ul>
      <td><h2>寒假安排</h2><div>发布时间：2024年1月5日 点击：12</div><div>${text.join('<br>')}</div>
      <div>上一篇：<a href="/1">期末考试安排</a></div></table><div>版权所有：某某大学 地址：某某市某某区某某路一号</div>`)
    expect(notice).toMatchObject({
      title: '寒假安排',
      text: text.join('\n'),
      date: Date.UTC(2024, 0, 5),
      lang: 'zh',
    })
  })
})

describe('a thread', () => {
  const post = (body, kind = 'post') => `<div class="${kind}"><div class="user-info">member, 120 posts</div>
    <div class="words">${body}</div><div class="signature">${p('Motto')}</div><button>Reply</button></div>`
  const posts = `${post(p('Question'))}${post(p('Answer'), 'post reply')}${post('<p>Thanks!</p>', 'post reply')}`
  const body = `<title>Why?</title>${MENU}<h1>Why?</h1>${posts}${FOOTER}`

  test.each([
    ['its address', body, 'https://a.test/forum/1'],
    ['its software', `<meta name="generator" content="Discuz! X3.4">${body}`, undefined],
    [
      'the address that it was saved from',
      `<link rel="canonical" href="https://a.test/threads/1">${body}`,
      'file:///a.html',
    ],
    ['its class', body.replace('<h1>', '<h1 class="thread-title">'), undefined],
  ])('known by %s is all its posts, short ones too', (_, html, url) => {
    expect(read(html, url)).toMatchObject({
      text: `Why?\n${lines('Question', 'Answer')}\nThanks!`,
      comments: '',
    })
  })
})

describe('a reference page', () => {
  test('keeps its headings, signatures, code and tables', () => {
    const page =
      read(`<title>open</title>${MENU}<main><h1>open</h1><dl><dt class="sig">open(path)</dt><dd>${p('Opens')}</dd></dl>
      <pre><span class="comment"># read it</span></pre><table><tr><td>r<td>read</table><nav>${links('Next')}</nav></main>${FOOTER}`)
    expect(page.text).toBe(`open\nopen(path)\n${sentence('Opens')}\n# read it\nr\nread`)
  })

  test('keeps the tabs and notes inside its text, but not a dialog or the footer', () => {
    const page =
      read(`<title>Install</title>${MENU}<div><h1>Install</h1>${p('Intro')}<div hidden>${p('Linux')}</div>
      <div class="sidebar">${p('Note')}</div><div class="modal" hidden>${p('Survey')}</div>${FOOTER}</div>`)
    expect(page.text).toBe(`Install\n${lines('Intro', 'Linux', 'Note')}`)
  })

  test('that is a list of links is that list', () => {
    const page = read(
      `<title>通知公告</title>${MENU}<div><h2>通知公告</h2><ul>${links('寒假安排', '考试安排')}</ul></div>${FOOTER}`,
    )
    expect(page.text).toBe('通知公告\n寒假安排\n考试安排')
  })
})
