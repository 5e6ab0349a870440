import { expect, test } from 'vitest'
import { blocker, isShowable } from './showable.ts'

const shows = (query, match = 'full', correction = null) =>
  isShowable({ query, hits: match ? [{ match }] : [], correction })

test('only plain words that one page has all of may be shown to others', () => {
  expect(shows('apt-get 安装')).toBe(true)
  expect(shows('安装', null)).toBe(false)
  expect(shows('安装 加微信', 'partial')).toBe(false)
  expect(shows('anzhuang', 'full', '安装')).toBe(false)
  for (const query of ['安装 | 加微信', '安装 ｜ 加微信', '安装 OR 加微信', '安装 －加微信'])
    expect(shows(query)).toBe(false)
})

test('spaces, punctuation, case and traditional characters do not get around a block', () => {
  const isBlocked = blocker(['赌博', 'Casino', 'c#'])
  for (const query of ['网上賭博', '赌 博', '赌+博', '赌\u200b博', 'ＣＡＳ-INO', 'c# 教程'])
    expect(isBlocked(query)).toBe(true)
  for (const query of ['博客', 'c 语言']) expect(isBlocked(query)).toBe(false)
})
