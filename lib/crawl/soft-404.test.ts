import { expect, test } from 'vitest'
import type { Page } from '../extract/page.ts'
import { isSoft404 } from './soft-404.ts'

test.each([
  ['404 Not Found', '', true],
  ['Page not found | Acme', 'Try the search box.', true],
  ['Acme', 'Sorry, the page you requested could not be found.', true],
  ['系统提示', '抱歉，该文章不存在或已被删除！', true],
  ['Fixing page not found errors', 'Check the address.', false],
  ['404 Not Found', 'This status code says that a server has no such resource. '.repeat(10), false],
  ['404 教室', '位于四楼。', false],
])('the page "%s" (%#) is told for what it is', (title, text, missing) => {
  expect(isSoft404({ type: 'html', title, text } as Page)).toBe(missing)
})
