import { expect, test } from 'vitest'
import { robotsDirectives } from './directives.ts'

test.each([
  [undefined, []],
  ['index, follow', []],
  ['NONE', ['noindex', 'nofollow']],
  ['otherbot: noindex, nofollow', []],
  ['otherbot: noindex, lanshan: nofollow', ['nofollow']],
  [['otherbot: noindex', 'noarchive'], ['noarchive']],
  ['max-image-preview:none, noarchive', ['noarchive']],
  ['max-snippet:0', ['nosnippet']],
])('%j forbids %j', (header, expected) => {
  const directives = robotsDirectives(header)
  expect(Object.keys(directives).filter((name) => directives[name])).toEqual(expected)
})
