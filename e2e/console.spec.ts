import { readFile } from 'node:fs/promises'
import { AxeBuilder } from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { cleanUp, expect, serveSite, startProduct, test } from './harness.ts'
import { ADMIN, LIBRARY, operator } from './operator.ts'

const MARKUP = '<img src=x onerror=alert(1)>'

test.afterEach(cleanUp)
test.use({ locale: 'en-GB' })

async function loggedIn(tab: Page) {
  const [product, site] = await Promise.all([startProduct({ pages: true }), serveSite(LIBRARY)])
  const token = /setup#token=(\S+)/.exec(product.output())?.[1]
  await tab.request.post(`${product.url}/api/v1/session/setup`, { data: { ...ADMIN, token } })
  const visit = (screen: string) => tab.goto(`${product.url}/admin${screen}`)
  return { product, site, visit, ...operator(tab, product, 'en-GB') }
}

test('an operator looks after sites, words, the index and accounts', async ({ page: tab }) => {
  const { product, site, visit, front, open, press, type, sees, finds } = await loggedIn(tab)
  const choose = (label: string, text: string) =>
    front()
      .getByLabel(label)
      .setInputFiles({ name: '表.csv', mimeType: 'text/csv', buffer: Buffer.from(text) })
  async function download(link: string): Promise<string> {
    const [file] = await Promise.all([
      tab.waitForEvent('download'),
      tab.getByRole('link', { name: link }).first().click(),
    ])
    return readFile(await file.path(), 'utf8')
  }

  await test.step('imports sites as Excel saves them', async () => {
    await visit('/seeds')
    await press('Import')
    await choose(
      'Or choose a file',
      `\ufeff站点清单;\r\n名称;网址\r\n图书馆;${site.url}\r\n;\r\n旧馆;没有\r\n`,
    )
    await press('Import')
    await sees('1 added, 0 there already, 1 rejected')
    await sees('Line 5:')
    await press('Close')
    await product.untilIdle()
  })

  await test.step('previews a narrower scope, and saving it removes the page', async () => {
    await tab.getByRole('link', { name: site.url }).click()
    await press('Edit')
    await type('No addresses that contain', '', '/apart')
    await press('Preview the scope')
    await sees('Saving removes 1 indexed page')
    await press('Save')
    await expect.poll(() => finds('天文')).toEqual({})
    await press('Pause')
    await press('Resume')
  })

  await test.step('blocks a page and lets it back', async () => {
    await visit(`/inspect?url=${site.url}rooms`)
    await sees('二楼的计算机')
    await press('Block')
    await press('Block')
    await expect.poll(() => finds('借书证')).toEqual({})
    await press('Unblock')
    await expect.poll(() => finds('借书证')).toEqual({ 机房: 'full' })
  })

  await test.step('imports, edits and exports a dictionary', async () => {
    await open('Words')
    await press('Import')
    await choose('Or choose a file', '星河书房 5 n\r\n')
    await press('Import')
    await sees('1 added')
    await press('Close')
    await press('Edit')
    await type('Part of speech (optional)', '', 'ns')
    await press('Save')
    await expect(tab.getByRole('cell', { name: 'ns', exact: true })).toBeVisible()
    expect(await download('Export')).toBe('星河书房 5 ns\n')
  })

  await test.step('exports what was searched', async () => {
    await fetch(`${product.url}/s?wd=${encodeURIComponent('=借书证')}`)
    await open('Searches')
    await expect.poll(() => download('Export CSV')).toMatch(/^\ufeff.*'=借书证/s)
  })

  await test.step('checks and rebuilds the index', async () => {
    await product.untilIdle()
    await open('Index')
    await press('Check now')
    await sees('The last check found all 3 pages sound')
    await press('Reindex')
    await press('Reindex')
    await sees('The last reindex rebuilt 3 pages')
  })

  await test.step('makes and revokes a token', async () => {
    await open('Accounts')
    await press('New token')
    await type('What it is for', '', 'nightly import')
    await press('Create')
    const headers = {
      authorization: `Bearer ${await front().getByLabel('Token', { exact: true }).inputValue()}`,
    }
    const status = async () => (await fetch(`${product.url}/api/v1/status`, { headers })).status
    expect(await status()).toBe(200)
    await press('Close')
    await press('Revoke')
    await press('Revoke')
    await expect.poll(status).toBe(401)
  })

  await test.step('names the portal', async () => {
    await open('Settings')
    await type('Name of the portal', '', '馆藏搜索')
    await press('Save')
    await sees('Saved, and in effect')
    await tab.goto(product.url)
    await expect(tab).toHaveTitle(/馆藏搜索/)
  })
})

test('every screen is accessible, fits a phone, keeps text as text and holds no secret', async ({
  page: tab,
}) => {
  test.slow()
  const { product, site, visit } = await loggedIn(tab)
  for (const [path, body] of Object.entries({
    seeds: { url: site.url, headers: { 'X-Key': 'a-header-of-the-site' }, confirmPublic: true },
    documents: JSON.stringify({ url: `${site.url}x`, title: `图书馆 ${MARKUP}`, text: MARKUP }),
    categories: { name: MARKUP, examples: [site.url] },
    promotions: { title: MARKUP, url: site.url, keywords: ['图书馆'] },
    tokens: { name: MARKUP },
  })) {
    expect((await product.api('POST', `/api/v1/${path}`, body)).ok, path).toBe(true)
  }
  await product.untilIdle()
  const received: Promise<string>[] = []
  const crashes: Error[] = []
  tab.on('response', (response) => received.push(response.text().catch(() => '')))
  tab.on('pageerror', (error) => crashes.push(error))

  await visit('')
  const links = tab.locator('nav a[href^="/admin"]')
  await expect(links).toHaveCount(15)
  const screens = await links.evaluateAll((all) => all.map((link) => link.pathname.slice('/admin'.length)))
  await tab.setViewportSize({ width: 375, height: 700 })
  for (const screen of [...screens, '/seeds/1', `/inspect?url=${site.url}x&`, '/dead-links?site=1&']) {
    await visit(`${screen}${screen.endsWith('&') ? '' : '?'}q=图书馆`)
    await expect(tab.locator('main h1')).toBeVisible()
    await expect(tab.locator('[aria-busy], main [role=alert], img[src=x]'), screen).toHaveCount(0)
    expect(await tab.evaluate(() => document.documentElement.scrollWidth), screen).toBe(375)
    const { violations } = await new AxeBuilder({ page: tab })
      .options({ resultTypes: ['violations'] })
      .setLegacyMode()
      .analyze()
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      screen,
    ).toEqual([])
  }

  expect(crashes).toEqual([])
  const text = (await Promise.all(received)).join()
  expect(text).toContain(ADMIN.email)
  const { password } = new URL(product.env.DATABASE_URL)
  for (const secret of [product.token, password, ADMIN.password, 'a-header-of-the-site']) {
    expect(text.includes(secret), secret).toBe(false)
  }
})
