import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addressOf, filtersOf, readForm } from './search-form.ts'

test('values that make no sense count as not given', () => {
  const form = readForm({
    q: ['a', 'b'],
    pn: '-1',
    rn: 'abc',
    time: 'constructor',
    type: 'pdf -x',
    sort: 'x',
  })
  expect(addressOf(form, { pn: form.pn })).toBe('/s?wd=a')
})

test('an offset or count past the limits is brought back to them', () => {
  expect(readForm({ pn: '9'.repeat(400), rn: '5000' })).toMatchObject({ pn: 900, rn: 100 })
})

test('the advanced fields are written in the query language', () => {
  const form = readForm({
    wd: '北京',
    phrase: '“大学 图书馆”',
    any: '招生，考试',
    none: '广告 -中介',
    title: '通知',
  })
  expect(form.wd).toBe('北京 "大学 图书馆" (招生 | 考试) intitle:通知 -广告 -中介')
})

test('the tools become filters, and a pasted address is a site', () => {
  const form = readForm({
    time: 'week',
    type: 'PDF',
    site: ' https://pku.edu.cn/ ',
    lang: 'zh',
    category: '校园 新闻',
  })
  expect(filtersOf(form, Date.parse('2025-03-10'))).toBe(
    'after:2025-03-03 filetype:pdf site:pku.edu.cn lang:zh category:"校园 新闻"',
  )
})

test('any form survives the trip through its address', () => {
  const names = ['wd', 'pn', 'rn', 'time', 'type', 'lang', 'sort', 'similar', 'verbatim', 'none']
  const value = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.nat(2000).map(String),
    fc.constantFrom('day', 'date'),
  )
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...names), value), (parameters) => {
      const form = readForm(parameters)
      const { searchParams } = new URL(addressOf(form, { pn: form.pn }), 'http://host')
      expect(readForm(Object.fromEntries(searchParams))).toEqual(form)
    }),
    { seed: 1 },
  )
})
