import fc from 'fast-check'
import { Parser } from 'htmlparser2'
import { expect, test } from 'vitest'
import { MAX_DEPTH } from './limits.ts'
import { scan } from './scan.ts'
import { tagAt, tagNamed } from './tags.ts'

const OPTIONS = { seed: 5, numRuns: 500 }
const ignore = { open() {}, close() {}, text() {}, space() {}, endLine() {} }

test('a tag found by its offsets is the tag found by its name', () => {
  const name = fc.oneof(
    fc.stringMatching(/^[abhiprAHP0-9@`{-]{1,8}$/),
    fc.constantFrom('H6', 'Script', 'blockquote', 'TD'),
  )
  fc.assert(
    fc.property(name, (name) => {
      expect(tagAt(`<${name}>`, 1, 1 + name.length)).toEqual(tagNamed(name))
    }),
    OPTIONS,
  )
})

test("attributes are those that htmlparser2's parser finds", () => {
  const names = ['id', 'href', 'class', 'rel', 'role', 'http-equiv', 'xml:lang']
  const name = fc.mixedCase(fc.constantFrom(...names, 'hrefs', 'data-id'))
  const value = fc.constantFrom('', '=a', '=""', ' = "a b"', "='a>b'", '="?a&amp;b&copy=1&lt;"')
  fc.assert(
    fc.property(fc.array(fc.tuple(name, value)), (pairs) => {
      const html = `<p ${pairs.map((pair) => pair.join('')).join(' ')}>`
      const found = []
      new Parser({ onopentag: (_, all) => found.push(names.map((name) => all[name])) }).end(html)
      scan(html, { ...ignore, open: (_, all) => found.push(names.map((name) => all.get(name))) }, false)
      expect(found[1]).toEqual(found[0])
    }),
    OPTIONS,
  )
})

test('whatever the markup, elements close in order and never nest past the limit', () => {
  const name = fc.constantFrom(...'p div li table tr td a b h1 h2 svg br body x-y'.split(' '))
  const tag = fc.tuple(fc.constantFrom('<_>', '</_>', '<_/>'), name, fc.constantFrom(1, 1, 1, 300))
  fc.assert(
    fc.property(fc.array(tag), (tags) => {
      const stack = []
      let deepest = 0
      let isOrderly = true
      const open = (tag) => {
        if (!tag.isVoid && tag.name !== 'body') deepest = Math.max(deepest, stack.push(tag))
      }
      const close = (tag) => {
        isOrderly &&= tag.name === 'body' || stack.pop() === tag
      }
      scan(
        tags.map(([form, name, times]) => form.replace('_', name).repeat(times)).join(''),
        { ...ignore, open, close },
        false,
      )
      expect({ stack, isOrderly }).toEqual({ stack: [], isOrderly: true })
      expect(deepest).toBeLessThanOrEqual(MAX_DEPTH)
    }),
    OPTIONS,
  )
})
