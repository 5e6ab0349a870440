import { expect, test } from 'vitest'
import { queriesAsCsv } from './queries-csv.ts'

const csvOf = (query) =>
  queriesAsCsv([{ query, searches: 3, visitors: 2, clicked: 1, clickRate: 1 / 3, hits: 9 }])

test('the file has a byte-order mark, a header and CRLF', () => {
  expect(csvOf('北京, "大学"')).toBe(
    '\ufeff"query","searches","visitors","clicked","clickRate","hits"\r\n"北京, ""大学""",3,2,1,0.333,9\r\n',
  )
})

test.each(['=1+1', '+86', '-a', '@sum(a1)', '007', '1e5', '3-4', 'may 1', '2024年3月', 'true'])(
  '%s stays text',
  (query) => {
    expect(csvOf(query)).toContain(`\n"'${query}",`)
  },
)

test('a formula after a semicolon stays text, and ordinary queries are untouched', () => {
  expect(csvOf('a;=1+1')).toContain(`"a;'=1+1"`)
  for (const query of ['ipv6', 'may', '2024 高考']) expect(csvOf(query)).toContain(`\n"${query}",`)
})
