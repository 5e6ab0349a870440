import { expect, test } from 'vitest'
import { chooseLanguage } from './language.ts'

test.each([
  [undefined, 'zh-CN,zh;q=0.9,en;q=0.8', 'zh'],
  [undefined, 'ja, en;q=0.3, ZH-TW;q=0.7', 'zh'],
  [undefined, 'zh;q=0, en;q=0.1', 'en'],
  [undefined, 'fr', 'en'],
  [undefined, null, 'en'],
  ['en', 'zh-CN', 'en'],
  ['nonsense', 'zh-CN', 'zh'],
])('the choice %s with Accept-Language %s gives %s', (chosen, accepted, expected) => {
  expect(chooseLanguage(chosen, accepted)).toBe(expected)
})
