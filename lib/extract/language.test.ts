import { expect, test } from 'vitest'
import { languageOf } from './language.ts'

const ENGLISH = 'This is the manual of the program, and it tells you how to use it. '.repeat(5)

test.each([
  ['使用 apt-get install 安装软件包', 'en', 'zh'],
  ['東京の図書館は今日も開いています', undefined, 'ja'],
  ['도서관은 오늘도 문을 엽니다', undefined, 'ko'],
  [ENGLISH, 'zh-CN', 'en'],
  [ENGLISH, undefined, 'en'],
  ['Die Bibliothek ist heute geöffnet', 'de-AT', 'de'],
  ['Библиотека сегодня открыта', 'en', undefined],
  ['12345', undefined, undefined],
])('%j, declared as %s, is %s', (text, declared, expected) => {
  expect(languageOf(text, declared)).toBe(expected)
})
