import fc from 'fast-check'
import { expect, test } from 'vitest'
import { forbiddingRule, isAllowed, parseRobots } from './robots.ts'

const allows = (file, path) => isAllowed(parseRobots(file), `https://a.test${path}`)

test.each([
  [
    'the group that names Lanshan replaces the general one',
    'User-agent: *\nDisallow: /\n\nUser-agent: LanShan/1.0\nDisallow: /b',
    '/a',
    true,
  ],
  [
    'groups for one agent add up',
    'User-agent: lanshan\nDisallow: /b\nUser-agent: x\nDisallow: /\nUser-agent: lanshan\nDisallow: /a',
    '/a',
    false,
  ],
  ['a longer name is another agent', 'User-agent: lanshanbot\nDisallow: /', '/a', true],
  ['a rule before any group binds nobody', 'Disallow: /', '/a', true],
  ['an empty Disallow forbids nothing', 'User-agent: *\nDisallow:', '/a', true],
  [
    'a byte order mark, comments and bare CR are passed over',
    '\ufeffUser-agent: * # all\rDisallow: /a # no',
    '/a',
    false,
  ],
  ['a missing colon is forgiven', 'User agent *\nDisallow /a', '/a', false],
  ['a Chinese rule matches its escapes', 'User-agent: *\nDisallow: /内部', '/%e5%86%85%e9%83%a8/a', false],
  ['an escaped slash is not a slash', 'User-agent: *\nDisallow: /a/b', '/a%2Fb', true],
  ['the query counts', 'User-agent: *\nDisallow: /*?', '/a?', false],
  ['robots.txt itself is always allowed', 'User-agent: *\nDisallow: /', '/robots.txt', true],
])('%s', (_, file, path, expected) => {
  expect(allows(file, path)).toBe(expected)
})

test('a file saved as UTF-16 is obeyed', () => {
  expect(allows(Buffer.from('\ufeffUser-agent: *\r\nDisallow: /a', 'utf16le'), '/a')).toBe(false)
})

test("a delay is its own group's, and sitemaps are everyone's", () => {
  const file =
    'User-agent: x\nCrawl-delay: 60\nSitemap: /a.xml\nUser-agent: *\nCrawl-delay: 1,5\nDisallow: /a'
  const robots = parseRobots(file)
  expect(robots).toMatchObject({ crawlDelay: 1.5, sitemaps: ['/a.xml'] })
  expect(forbiddingRule(robots, 'https://a.test/ab')).toBe('/a')
})

test('the rule that the size limit cuts in two is dropped, with all after it', () => {
  const start = 'User-agent: *\nDisallow: /early\n'.padEnd(512 * 1024 - '\nDisallow: /'.length, '#')
  const { rules } = parseRobots(Buffer.from(`${start}\nDisallow: /late\nDisallow: /later\n`))
  expect(rules).toEqual([{ allow: false, pattern: '/early' }])
})

test('a pattern of many stars does not backtrack', () => {
  expect(allows(`User-agent: *\nDisallow: /${'*a'.repeat(200)}b`, `/${'a'.repeat(2000)}`)).toBe(true)
})

test('the longest matching rule decides, and Allow wins a tie, as with regular expressions', () => {
  const rule = fc.record({ allow: fc.boolean(), pattern: fc.stringMatching(/^\/[ab/*]{0,5}\$?$/) })
  fc.assert(
    fc.property(fc.array(rule, { maxLength: 6 }), fc.stringMatching(/^\/[ab/]{0,6}$/), (rules, path) => {
      const file = rules.map(({ allow, pattern }) => `${allow ? 'Allow' : 'Disallow'}: ${pattern}\n`).join('')
      const longest = (allow) =>
        Math.max(
          0,
          ...rules
            .filter(
              (rule) =>
                rule.allow === allow && new RegExp(`^${rule.pattern.replaceAll('*', '.*')}`).test(path),
            )
            .map(({ pattern }) => pattern.length),
        )
      expect(allows(`User-agent: *\n${file}`, path)).toBe(longest(true) >= longest(false))
    }),
    { seed: 5, numRuns: 2000 },
  )
})
