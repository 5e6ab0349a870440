import { expect, test } from 'vitest'
import type { Page } from '../extract/page.ts'
import { isSoft404, isSoft503 } from './soft-404.ts'

test.each([
  ['404 Not Found', '', true],
  ['Page not found | Acme', 'Try the search box.', true],
  ['Acme', 'Sorry, the page you requested could not be found.', true],
  ['系统提示', '抱歉，该文章不存在或已被删除！', true],
  ['Oops', "Sorry, we couldn't find that page.", true],
  ['提示信息', '抱歉，指定的主题不存在或已被删除或正在被审核', true],
  ['某某大学', '页面走丢了', true],
  ['Fixing page not found errors', 'Check the address.', false],
  ['404 Not Found', 'This status code says that a server has no such resource. '.repeat(10), false],
  ['404 教室', '位于四楼。', false],
])('the page "%s" (%#) is told for what it is', (title, text, missing) => {
  expect(isSoft404({ type: 'html', title, text } as Page)).toBe(missing)
})

test.each([
  ['某某大学', '网站维护中，请稍后访问', true],
  ['Acme', "We're down for scheduled maintenance. Back soon!", true],
  ['系统维护', '每周三检查一次备份。', false],
  ['Maintenance', 'The lift is under maintenance until May.', false],
])('the page "%s" (%#) is told from an outage', (title, text, down) => {
  expect(isSoft503({ type: 'html', title, text } as Page)).toBe(down)
})
