import { expect, test } from 'vitest'
import { parseDate } from './date.ts'
import { extractHtml } from './html.ts'

const iso = (date) => date && new Date(date).toISOString().slice(0, 16)

test.each([
  ...[
    '2024年3月5日',
    '２０２４年３月５日',
    '二〇二四年三月五日',
    '2024-03-05',
    '2024/3/5',
    '2024.03.05',
    '20240305',
  ].map((text) => [text, '2024-03-05T00:00']),
  ...['5 March 2024', 'Mar. 5th, 2024', '05.03.2024'].map((text) => [text, '2024-03-05T00:00']),
  ['二○二三年十二月三十一日', '2023-12-31T00:00'],
  ['一九九八年十月二十日', '1998-10-20T00:00'],
  ['发布时间：2024年03月05日 14:30', '2024-03-05T14:30'],
  ['March 5, 2024 2:30 pm', '2024-03-05T14:30'],
  ['2024-03-05T14:30:00.5+08:00', '2024-03-05T06:30'],
  ['Tue, 05 Mar 2024 14:30:00 -0330', '2024-03-05T18:00'],
  ...['03/05/2024', '2023-02-30', '2024-13-01', 'version 1.2024.3.5', '2024'].map((text) => [
    text,
    undefined,
  ]),
])('%s is %s', (text, expected) => {
  expect(iso(parseDate(text))).toBe(expected)
})

const TEXT =
  '<p>根据学校的统一安排，自2019年9月1日起实行的办法今年不变，请各单位遵照执行并及时通知全体师生。</p>'

test.each([
  [
    'metadata',
    '<meta property="article:published_time" content="2024-03-05"><p>发布：2020-01-01',
    'a',
    '2024-03-05T00:00',
  ],
  [
    'structured data',
    '<script type="application/ld+json">{"datePublished": "2024-03-05"}</script>',
    'a',
    '2024-03-05T00:00',
  ],
  ['a dateline', `<h1>通知</h1><p>来源：教务处 2024-03-05</p>${TEXT}`, '2020/01/01/a', '2024-03-05T00:00'],
  ['the address', TEXT, '202403/t20240305_1.html', '2024-03-05T00:00'],
  ['the signature', `${TEXT.repeat(10)}<p>教务处<p>二〇二四年三月五日`, 'a', '2024-03-05T00:00'],
  ['no sentence', TEXT, 'a', undefined],
  ['no day to come', `<time datetime="2099-01-01"></time>${TEXT}`, 'a', undefined],
])("a page's date comes from %s", (_, html, path, expected) => {
  expect(iso(extractHtml({ bytes: Buffer.from(html), url: `https://a.test/${path}` }).date)).toBe(expected)
})
