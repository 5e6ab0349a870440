import { describe, expect, test } from 'vitest'
import { extractHtml } from './html.ts'
import { applyTemplate, learnTemplate } from './template.ts'

const titleOf = (html, url = 'https://a.test/page') => extractHtml({ bytes: Buffer.from(html), url }).title

describe('from one page', () => {
  test.each([
    ['<title>Rain | The Daily</title><meta property="og:site_name" content="The Daily">', 'Rain'],
    ['<title>The Daily » Rain</title><meta property="og:site_name" content="The Daily">', 'Rain'],
    ['<title>招生简章_本科招生_某某大学</title><h1>招生简章</h1>', '招生简章'],
    ['<title>json — JSON encoder — Manual</title><h1>json — JSON encoder</h1>', 'json — JSON encoder'],
    ['<title>apt-get</title><h1>apt</h1>', 'apt-get'],
    ['<title>The Daily - Rain</title><h1><a href="/">The Daily</a></h1>', 'The Daily - Rain'],
    ['<title>无标题文档</title><h2>学院简介</h2>', '学院简介'],
    ['<svg><title>Icon</title></svg><p>First words', 'First words'],
  ])('%s is titled %j', (html, title) => {
    expect(titleOf(html)).toBe(title)
  })

  test("a home page keeps the site's name", () => {
    expect(titleOf('<title>欢迎 - 某某大学</title><h1>欢迎</h1>', 'https://a.test/')).toBe('欢迎 - 某某大学')
  })
})

describe('from a site', () => {
  const site = (titles) =>
    titles.map((title, at) => ({ url: `https://a.test/${at}`, title, aside: `Menu\nOwn ${at}` }))
  const titlesOf = (pages) => pages.map((page) => applyTemplate(learnTemplate(pages), page).title)

  test('a name that ends or starts most titles goes', () => {
    expect(titlesOf(site(['招生 - 某某大学', '校历 - 某某大学', '甲 - 乙 - 某某大学']))).toEqual([
      '招生',
      '校历',
      '甲 - 乙',
    ])
    expect(titlesOf(site(['Shop | Tea', 'Shop | Cups', 'Shop | Pots']))).toEqual(['Tea', 'Cups', 'Pots'])
  })

  test('a name that most pages shed by themselves leaves the one that cannot', () => {
    const pages = ['<h1>甲</h1>', '<h1>甲</h1>', '<h1>甲</h1>', ''].map((body, at) => {
      const url = `https://a.test/${at}`
      return {
        url,
        ...extractHtml({ bytes: Buffer.from(`<title>甲 - 某某大学</title>${body}<p>正文`), url }),
      }
    })
    expect(pages[3].title).toBe('甲 - 某某大学')
    expect(titlesOf(pages)).toEqual(['甲', '甲', '甲', '甲'])
  })

  test('two pages, or many with one title, show no name', () => {
    expect(titlesOf(site(['A - B', 'C - B']))).toEqual(['A - B', 'C - B'])
    expect(titlesOf(site(['A - B', 'A - B', 'A - B']))).toEqual(['A - B', 'A - B', 'A - B'])
  })

  test('lines that repeat leave the aside of every page but the home page', () => {
    const pages = site(['A - Site', 'B - Site', 'C - Site'])
    const template = learnTemplate(pages)
    expect(applyTemplate(template, pages[1])).toEqual({ title: 'B', aside: 'Own 1' })
    expect(applyTemplate(template, { ...pages[1], url: 'https://a.test/index.html' })).toEqual({
      title: 'B - Site',
      aside: 'Menu\nOwn 1',
    })
  })
})
