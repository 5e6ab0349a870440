import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Marker } from './marks.ts'
import { openingOf, type Snippet, snippetOf } from './snippet.ts'

const snip = (text: string | string[], ...words: string[]) =>
  snippetOf(
    [text].flat(),
    new Marker(words.map((part, word) => ({ parts: [part], word, weight: 1 }))),
    words.length,
  )
const chinese = '今天的天气很好，大家都出门散步去了。'.repeat(300)
const english = 'Nothing of interest happens in this sentence. '.repeat(300)

test('the passage with all the words beats earlier ones with some', () => {
  const snippet = snip(
    `防火墙很重要。${chinese}配置很简单。${chinese}先说一句，这样配置防火墙。${chinese}`,
    '防火墙',
    '配置',
  )
  expect(snippet?.text).toMatch(/^先说一句，这样配置防火墙。.*。$/)
  expect(snippet?.highlights).toEqual([[7, 12]])
  expect(snippet?.cut).toEqual({ start: false, end: false })
})

test('an English snippet starts and ends with its sentences', () => {
  const snippet = snip(`${english}You should rotate the logs in version 1.2 weekly. ${english}`, 'log')
  expect(snippet?.text).toMatch(/^You should rotate the logs .* sentence\.$/)
})

test('words side by side beat the same words apart', () => {
  expect(snip(`A box for the search. ${english.slice(0, 460)}The search box.`, 'search', 'box')?.text).toBe(
    'The search box.',
  )
})

test('a sentence too long to show is cut between words, and says so', () => {
  const snippet = snip(`${'several words '.repeat(50)}needle ${'several words '.repeat(50)}`, 'needl')
  expect(snippet?.text.split(' ').every((word) => /^(several|words|needle)$/.test(word))).toBe(true)
  expect(snippet?.cut).toEqual({ start: true, end: true })
})

test('Chinese without punctuation is cut between words too', () => {
  expect(snip(`${'我们学习历史'.repeat(50)}爬山${'我们学习历史'.repeat(50)}`, '爬山')?.text).toMatch(
    /^(我们|学习|历史|爬山)+$/,
  )
})

test('a later text is used only when the earlier ones have no word of the query', () => {
  expect(snip(['正文。', '评论提到爬山。'], '爬山')?.text).toBe('评论提到爬山。')
  expect(snip(['正文。'], '爬山')).toBeUndefined()
})

test('the opening of a text ends with a sentence', () => {
  expect(openingOf(`\n ${chinese}`).text).toMatch(/^今天.{60,100}。$/)
  expect(openingOf('').text).toBe('')
})

test('a snippet is a short, well-formed stretch of the text with the word marked in it', () => {
  const filler = fc
    .array(
      fc.tuple(fc.constantFrom('😀', '好', 'word ', '。', '\n', ' ', 'x', '”', '𠮷', '. '), fc.nat(120)),
      { maxLength: 5 },
    )
    .map((runs) => runs.map(([piece, count]) => piece.repeat(count)).join(''))
  fc.assert(
    fc.property(filler, filler, (before, after) => {
      const text = `${before}爬山${after}`
      const snippet = snip(text, '爬山') as Snippet
      expect(text).toContain(snippet.text)
      expect(snippet.text.isWellFormed()).toBe(true)
      expect(snippet.text.length).toBeLessThanOrEqual(202)
      expect(snippet.highlights.map(([start, end]) => snippet.text.slice(start, end))).toEqual(['爬山'])
    }),
    { seed: 1, numRuns: 500 },
  )
})
