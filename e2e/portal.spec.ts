import AxeBuilder from '@axe-core/playwright'
import { cleanUp, expect, type Product, serveSite, startProduct, test } from './harness.ts'
import { fillPortal, MARKUP } from './portal-content.ts'

const SCREENS = { phone: { width: 375, height: 720 }, desktop: { width: 1280, height: 800 } }

let product: Product
let siteUrl: string

test.use({ locale: 'zh-CN', actionTimeout: 30_000 })
test.afterAll(cleanUp)

test.beforeAll(async () => {
  product = await startProduct({ pages: true })
})

const visit = (page, path) => page.goto(product.url + path)
const search = (page, wd, more = '') => visit(page, `/s?${new URLSearchParams({ wd })}${more}`)
const titles = (page) => page.locator('article h2 a')
const link = (page, name) => page.getByRole('link', { name, exact: true })
const admin = async (method, path, body?) => (await product.api(method, `/api/v1${path}`, body)).json()

/** No axe violation, and nothing wider than the screen. */
async function expectSound(page) {
  const { violations } = await new AxeBuilder({ page }).analyze()
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([])
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0)
}

async function typeForSuggestions(page, text) {
  await page.getByRole('combobox').fill(text)
  await expect(page.getByRole('option').first()).toBeVisible()
}

/** Searches as eight visitors, since two may share a tag, and waits on the home page for the query to show. */
async function makeHot(page, query) {
  for (let n = 1; n <= 8; n++) {
    await fetch(`${product.url}/s?wd=${query}`, { headers: { 'x-forwarded-for': `203.0.113.${n}` } })
  }
  await expect(async () => {
    await visit(page, '/')
    await expect(link(page.getByRole('region', { name: '热搜' }), query)).toBeVisible({ timeout: 500 })
  }).toPass({ timeout: 30_000 })
}

test('with no seed, the home page says how to add the first site', async ({ page }) => {
  for (const viewport of Object.values(SCREENS)) {
    await page.setViewportSize(viewport)
    await visit(page, '/')
    await expect(page.getByRole('heading', { name: '添加第一个网站' })).toBeVisible()
    await expect(link(page, '打开管理后台')).toHaveAttribute('href', '/admin')
    await expectSound(page)
  }
})

for (const [screen, viewport] of Object.entries(SCREENS)) {
  test.describe(`on a ${screen}`, () => {
    test.use({ viewport })
    test.beforeAll(async () => {
      siteUrl ??= await fillPortal(product)
    })

    test('a search shows highlighted results, loads nothing from elsewhere and breaks no policy', async ({
      page,
    }) => {
      const faults = []
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
      page.on('pageerror', (error) => faults.push(error.message))
      page.on('request', (request) => request.url().startsWith(product.url) || faults.push(request.url()))
      const home = await visit(page, '/')
      expect(home.headers()['content-security-policy']).toMatch(
        /^default-src 'self'; script-src 'self' 'nonce-[\w-]+';/,
      )
      await page.getByRole('combobox').fill('图书馆')
      await page.keyboard.press('Enter')
      await expect(titles(page)).toHaveCount(10)
      await expect(page.getByText(/找到相关结果.*32 个（[\d.]+ 毫秒）/)).toBeVisible()
      const big = page.locator('article', { hasText: 'big.example' }).first()
      await expect(big.locator('h2 mark')).toHaveText('图书馆')
      await expect(big.locator('h2 mark')).toHaveCSS('color', 'rgb(208, 31, 38)')
      await expect(big.locator('time')).toHaveText(/2020年1月\d+日/)
      expect(faults).toEqual([])
      await expectSound(page)
    })

    test('language and theme can be switched, and the search stays', async ({ page }) => {
      await search(page, '图书馆')
      await link(page, 'English').click()
      await link(page, 'Dark').click()
      await expect(link(page, 'Light')).toBeVisible()
      await expect(page.locator('html')).toHaveAttribute('lang', 'en')
      await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(20, 22, 28)')
      await expect(page.getByRole('combobox')).toHaveValue('图书馆')
      await expectSound(page)
    })

    test('suggestions come by initials and follow the keyboard and the pointer', async ({ page }) => {
      await visit(page, '/')
      await typeForSuggestions(page, 'yh')
      await expectSound(page)
      const box = page.getByRole('combobox')
      await box.press('ArrowDown')
      await expect(box).toHaveValue('银行')
      await box.press('Escape')
      await expect(box).toHaveValue('yh')
      await expect(page.getByRole('listbox')).toBeHidden()
      await typeForSuggestions(page, 'yinhang')
      await page.getByRole('option', { name: '银行', exact: true }).click()
      await expect(titles(page).first()).toHaveText('银行')
      await expect(page.locator('time').first()).toHaveText(/日收录$/)
      await page.getByRole('button', { name: '清空输入框' }).click()
      await expect(box).toBeFocused()
      await expect(box).toHaveValue('')
    })

    test('Enter during composition does not search', async ({ page }) => {
      await visit(page, '/')
      await typeForSuggestions(page, '图书')
      await page.evaluate(() => addEventListener('submit', () => (sessionStorage.submits += '+')))
      await page.evaluate(() => (sessionStorage.submits = ''))
      const inputMethod = await page.context().newCDPSession(page)
      await inputMethod.send('Input.imeSetComposition', { text: 'guan', selectionStart: 4, selectionEnd: 4 })
      await page.keyboard.press('Enter')
      expect(await page.evaluate(() => sessionStorage.submits)).toBe('')
      await inputMethod.send('Input.insertText', { text: '馆' })
      await page.keyboard.press('Enter')
      await expect(page).toHaveTitle('图书馆 - 阑珊')
    })

    test('the search tools narrow and sort the results, in the address', async ({ page }) => {
      async function choose(menu, choice) {
        await page.locator('summary', { hasText: menu }).click()
        await link(page.locator('details[open]'), choice).click()
      }
      await search(page, '图书馆')
      await choose('时间不限', '一周内')
      await expect(titles(page)).toHaveText(['新图书馆落成'])
      await expect(page).toHaveURL(/&time=week$/)
      await link(page, '清除').click()
      await choose('语言不限', 'English')
      await expect(titles(page)).toHaveText([/The library/])
      await link(page, '清除').click()
      await page.locator('summary', { hasText: '站点不限' }).click()
      await expectSound(page)
      await page.getByRole('textbox', { name: '站点' }).fill('big.example')
      await page.keyboard.press('Enter')
      await expect(page).toHaveURL(/site=big.example/)
      await choose('按相关性', '按时间')
      await expect(page.locator('time').first()).toHaveText('2020年1月30日')
      await search(page, '借阅')
      await choose('类型不限', '纯文本')
      await expect(page).toHaveURL(/type=txt/)
      await expect(page.locator('article h2')).toHaveText([/^TXT/])
      await page.locator('summary', { hasText: '时间不限' }).click()
      await page.keyboard.press('Escape')
      await expect(page.locator('details[open]')).toHaveCount(0)
    })

    test('the advanced form writes the query language', async ({ page }) => {
      await search(page, '图书馆')
      await link(page, '高级搜索').click()
      await page.getByLabel('不包含关键词').fill('藏书 library')
      await expectSound(page)
      await page.getByRole('button', { name: '搜索' }).click()
      await expect(titles(page)).toHaveText(['新图书馆落成'])
      await expect(page.getByRole('combobox')).toHaveValue('图书馆 -藏书 -library')
    })

    test('one site does not fill the first page, and its other pages and similar ones are a link away', async ({
      page,
    }) => {
      await search(page, '图书馆')
      await expect(page.locator('cite', { hasText: 'new.example' })).toBeVisible()
      await link(page, '该站更多结果').first().click()
      await expect(page.locator('cite', { hasText: 'big.example' })).toHaveCount(10)
      const first = await titles(page).first().textContent()
      await link(page, '相似网页').first().click()
      await expect(page.getByText('相似网页：')).toBeVisible()
      await expect(titles(page).first()).toContainText('图书馆')
      expect(await titles(page).allTextContents()).not.toContain(first)
    })

    test('corrections, partial matches and empty results explain themselves', async ({ page }) => {
      await search(page, 'yinhang')
      await expect(page.getByText('已显示“银行”的搜索结果。')).toBeVisible()
      await link(page, 'yinhang').click()
      await expect(page.getByRole('heading', { name: /没有找到与“yinhang”/ })).toBeVisible()
      await expect(page.getByText('检查输入是否正确。')).toBeVisible()
      await expectSound(page)
      await search(page, '图书馆 咖啡厅')
      await expect(page.locator('article:first-of-type + p')).toHaveText('以下结果只包含部分关键词')
      await expect(page.locator('article').nth(1).locator('s')).toHaveText('咖啡厅')
    })

    test('a snapshot is highlighted, dated and inert, and noarchive and nosnippet hold', async ({ page }) => {
      await search(page, '助学贷款', '&rn=20')
      await link(page, '快照').first().click()
      await expect(page.locator('main mark').first()).toContainText('助学')
      await expect(page.getByText(/在 \d{4}年\d+月\d+日抓取/)).toBeVisible()
      await expect(page.locator('script, img, iframe')).toHaveCount(0)
      await expectSound(page)
      await link(page, '返回搜索结果').click()
      await expect(page).toHaveURL(/&rn=20$/)
      await search(page, '成绩')
      await expect(link(page.locator('article', { hasText: '成绩查询' }), '相似网页')).toBeVisible()
      await expect(link(page.locator('article', { hasText: '成绩查询' }), '快照')).toHaveCount(0)
      await expect(page.locator('article', { hasText: '成绩复核' })).not.toContainText('一周内')
      expect((await visit(page, `/snapshot?url=${siteUrl}no-text`)).status()).toBe(404)
    })

    test('promotions are labelled, and clicks are counted on links that lead straight to the page', async ({
      page,
    }) => {
      const query = `银行 ${screen}`
      for (const priority of [1, 2, 3, 4]) {
        await admin('POST', '/promotions', {
          title: `第${priority}条`,
          url: siteUrl,
          keywords: [screen],
          priority,
        })
      }
      await search(page, query)
      await expect(page.getByRole('region', { name: '推广' }).getByRole('link')).toHaveText([
        '第4条',
        '第3条',
        '第2条',
      ])
      await expectSound(page)
      await link(page, '第4条').click()
      await expect
        .poll(async () => (await admin('GET', '/promotions')).items[0])
        .toMatchObject({ views: 1, clicks: 1 })
      await search(page, query)
      await expect(link(page, '银行').first()).toHaveAttribute('href', `${siteUrl}bank`)
      await titles(page).filter({ hasText: '银行' }).click()
      await expect
        .poll(async () => (await admin('GET', '/searches/queries')).items)
        .toContainEqual(expect.objectContaining({ query, clicked: 1 }))
    })

    test("the home page shows hot searches, and the operator's name, logo and footer", async ({ page }) => {
      const query = screen === 'phone' ? '咖啡厅' : '借阅规则'
      const logo = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=='
      await admin('PATCH', '/settings', { siteName: '燕园搜索', logo, footer: '<b>信息中心</b>' })
      await makeHot(page, query)
      await expect(page.getByRole('heading', { level: 1 })).toHaveText('燕园搜索')
      await expect(page.locator('h1 img')).toHaveJSProperty('naturalWidth', 1)
      await expect(page.locator('footer')).toContainText('<b>信息中心</b>')
      await expectSound(page)
      await admin('PATCH', '/settings', { siteName: '', logo: '', footer: '' })
    })

    test('markup and control characters stay text in results, suggestions, the snapshot and the widget', async ({
      page,
    }) => {
      const dialogs = []
      page.on('dialog', (dialog) => dialogs.push(dialog.message()))
      const host = await serveSite({
        '/': `<body><script src="${product.url}/widget.js" data-site="odd.example" data-button='${MARKUP}' async></script>`,
      })
      await page.goto(host.url)
      await expect(page.getByRole('button')).toContainText('<img src=x')
      await page.getByRole('searchbox').fill(`quokka ${MARKUP}`)
      await page.keyboard.press('Enter')
      await expect(page).toHaveURL(/site=odd.example/)
      for (const heading of ['article h2', 'main h1']) {
        await expect(page.locator(heading)).toContainText('<img src=x onerror=alert(1)></title><script>')
        await expect(page.locator('main :is(img, b, script)')).toHaveCount(0)
        expect(await page.locator('main').textContent()).not.toMatch(/[^\P{Cc}\n]|\u202e/u)
        if (heading === 'article h2') await link(page, '快照').click()
      }
      await makeHot(page, 'wombat <img src=x>')
      await typeForSuggestions(page, 'wombat')
      await expect(page.getByRole('option', { name: 'wombat <img src=x>' })).toBeVisible()
      await search(page, 'wombat')
      await expect(titles(page)).toHaveAttribute('href', /^\/snapshot\?/)
      expect(dialogs).toEqual([])
    })

    test.describe('without JavaScript', () => {
      test.use({ javaScriptEnabled: false })

      test('searching, paging and the tools work', async ({ page }) => {
        await visit(page, '/')
        await page.getByRole('combobox').fill('图书馆')
        await page.getByRole('button', { name: '搜索' }).click()
        const seen = []
        for (const current of ['1', '2', '3', '4']) {
          await expect(page.locator('[aria-current=page]')).toHaveText(current)
          seen.push(...(await page.locator('cite').allTextContents()))
          if (current !== '4') await page.getByRole('link', { name: '下一页' }).click()
        }
        expect([seen.length, new Set(seen).size]).toEqual([32, 32])
        await page.locator('summary', { hasText: '时间不限' }).click()
        await link(page, '一年内').click()
        await expect(titles(page)).toHaveCount(1)
      })
    })

    test('bad parameters get a sensible page', async ({ page }) => {
      for (const [path, text] of [
        ['/s?wd=图书馆&pn=-1&rn=abc&time=x', '找到相关结果'],
        ['/s?q=图书馆&pn=99999999999', '没有更多结果了'],
        ['/s?wd=+', '已收录'],
        ['/s?wd=%E5%8C%&wd=%00', '没有找到'],
        [`/s?wd=${'长'.repeat(5000)}`, '查询太长了'],
        ['/s?similar=javascript:alert(1)', '没有找到相似的网页'],
        ['/nowhere', '页面不存在'],
        ['/%E5%8C%', '页面不存在'],
      ]) {
        expect((await visit(page, path)).status(), path).toBeLessThan(500)
        await expect(page.locator('main'), path).toContainText(text)
      }
    })
  })
}

test('a page on another site reads the API, the feed and the SearXNG answer', async ({ page }) => {
  siteUrl ??= await fillPortal(product)
  await page.goto((await serveSite({ '/': '<title>Another site</title>' })).url)
  const read = (path) => page.evaluate(async (url) => (await fetch(url)).text(), product.url + path)
  expect(JSON.parse(await read('/api/v1/search?q=咖啡厅')).hits[0].title).toBe('新图书馆落成')
  expect(JSON.parse(await read('/search?q=咖啡厅&format=json')).results[0].title).toBe('新图书馆落成')
  const title = await page.evaluate(
    (xml) => new DOMParser().parseFromString(xml, 'text/xml').querySelector('item title').textContent,
    await read('/feed?wd=quokka'),
  )
  expect(title).toContain('<img src=x onerror=alert(1)>')
  await expect(read('/api/v1/status')).rejects.toThrow('Failed to fetch')
})

test('the result page ships under 120 KB of compressed JavaScript', async ({ page }) => {
  await search(page, '图书馆')
  const sizes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => /\.js\b/.test(name))
      .map((entry) => entry.encodedBodySize),
  )
  const bytes = sizes.reduce((sum, size) => sum + size, 0)
  expect(bytes).toBeGreaterThan(0)
  expect(bytes).toBeLessThan(120_000)
})
