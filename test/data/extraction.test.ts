import { expect, test } from 'vitest'
import { extractHtml } from '../../lib/extract/html.ts'
import { readSet, scoresOf } from '../harness/extraction-sets.ts'

test.each([
  ['articles', 'article', 0.97],
  // Readability's scores, and the margins by which they are to be beaten.
  ['mixed', 'article', 0.8653 + 0.05],
  ['mixed', 'forum', 0.7303 + 0.1],
])('the main text of %s, kind %s, reaches its F1', (set, kind, target) => {
  const samples = readSet(set).filter((sample) => sample.kind === kind)
  expect(scoresOf(samples).f1).toBeGreaterThan(target)
  expect(scoresOf(samples, true).f1).toBeGreaterThan(target)
})

test('GBK pages that say gb2312 or gbk are decoded whole, and titled without the name of their site', () => {
  const samples = readSet('zh-gbk')
  expect(samples).toHaveLength(74)
  for (const { bytes, title } of samples) {
    const page = extractHtml({ bytes, url: 'https://a.test/news.html', contentType: 'text/html' })
    expect(page.title).toBe(
      title
        .replace(/_网易财经$/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    expect(page.text).not.toContain('\ufffd')
    expect(page.lang).toBe('zh')
  }
})
