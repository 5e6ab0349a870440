import { expect, type Locator, type Page } from '@playwright/test'
import type { Product } from './harness.ts'

export const ADMIN = { email: 'ada@example.org', password: '灯火阑珊 at dusk' }

function page(title: string, body: string): string {
  return `<!doctype html><title>${title}</title><main><h1>${title}</h1>${body}</main>`
}

export const LIBRARY = {
  '/robots.txt': 'User-agent: *\nDisallow: /staff',
  '/': page(
    '图书馆',
    ['rooms', 'apart', 'together', 'staff', 'lost']
      .map((path) => `<p><a href="/${path}">${path}</a>`)
      .join(''),
  ),
  '/rooms': page('机房', '<p>二楼的计算机可以免费使用，请带上借书证。'),
  '/together': page('新馆', '<p>星河书房今天开放，欢迎读者前来参观。'),
  '/apart': page('讲座', '<p>在书房里仰望星河：本周六的天文讲座。'),
  '/staff': page('值班表', '<p>只供馆员查看。'),
}

/** An operator who reads one language, and finds things by what the screen calls them. */
export function operator(tab: Page, product: Product, locale: string) {
  const t = (english: string, chinese: string) => (locale === 'zh-CN' ? chinese : english)
  const name = (english: string, chinese: string) => ({ name: t(english, chinese), exact: true })
  /** The open dialog, or else the page. */
  const front = (): Locator => tab.locator('dialog[open], body').last()
  return {
    t,
    front,
    open: (english: string, chinese = english) =>
      tab.getByRole('navigation').getByRole('link', name(english, chinese)).click(),
    press: (english: string, chinese = english) =>
      front().getByRole('button', name(english, chinese)).click(),
    type: (english: string, chinese: string, text: string) =>
      front().getByLabel(t(english, chinese), { exact: true }).fill(text),
    sees: (english: string, chinese = english) =>
      expect(tab.getByText(t(english, chinese)).first()).toBeVisible(),
    /** How each page matches, by its title. */
    async finds(query: string) {
      const { hits } = await (await fetch(`${product.url}/api/v1/search?q=${query}`)).json()
      return Object.fromEntries(hits.map(({ title, match }) => [title, match]))
    },
  }
}
