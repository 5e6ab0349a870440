import { cleanUp, expect, serveSite, startProduct, test } from './harness.ts'
import { ADMIN, LIBRARY, operator } from './operator.ts'

test.afterEach(cleanUp)

for (const locale of ['en-GB', 'zh-CN']) {
  test.describe(locale, () => {
    test.use({ locale })

    test("an operator's first day", async ({ page: tab }) => {
      const [product, site] = await Promise.all([startProduct({ pages: true }), serveSite(LIBRARY)])
      const { t, open, press, type, sees, finds } = operator(tab, product, locale)
      const crashes: Error[] = []
      tab.on('pageerror', (error) => crashes.push(error))

      await test.step('creates the account from the printed link', async () => {
        await tab.goto(`${product.url}/admin`)
        await sees('There is no admin yet', '还没有管理员')
        await tab.goto(/http\S+\/admin\/setup#\S+/.exec(product.output())?.[0])
        await type('Email', '邮箱', ADMIN.email)
        await type('Password', '密码', ADMIN.password)
        await type('Repeat it', '再输入一次', ADMIN.password)
        await press('Save and log in', '保存并登录')
        await sees('No sites yet', '还没有站点')
      })

      await test.step('adds a site and watches it crawl', async () => {
        await type('Address of a site', '站点网址', 'the library')
        await press('Add site', '添加站点')
        await sees('"the library" is not a web address', '“the library”不是有效的网址')
        await type('Address of a site', '站点网址', `  ${site.url} `)
        await press('Add site', '添加站点')
        const cells = tab.getByRole('row').filter({ hasText: site.url }).first().getByRole('cell')
        await expect(cells).toHaveText([site.url, t('Up to date', '已完成'), '', '4', '0', '1'])
        await product.untilIdle()
      })

      await test.step('finds why a page is missing, and which link is dead', async () => {
        await open('Inspect a page', '页面诊断')
        await type('Address', '网址', `${site.url}staff`)
        await press('Inspect', '诊断')
        await sees('Not in the index', '未收录')
        await sees('Forbidden by robots.txt', 'robots.txt 禁止')
        await open('Dead links', '死链')
        await tab.getByRole('link', { name: site.url, exact: true }).click()
        await sees(`${site.url}lost`)
      })

      await test.step('adds a word and a synonym, and results change', async () => {
        expect(await finds('星河书房')).toMatchObject({ 新馆: 'full', 讲座: 'full' })
        expect(await finds('电脑')).toEqual({})
        await open('Words', '词库')
        await type('Word', '词语', '星河书房')
        await press('Add', '添加')
        await expect(tab.getByRole('cell', { name: '星河书房' })).toBeVisible()
        await expect.poll(async () => (await finds('星河书房')).讲座).not.toBe('full')
        await press('Synonyms', '同义词')
        await type('Words, separated by commas', '同义词（用逗号分隔）', '电脑，计算机')
        await press('Add', '添加')
        await expect.poll(() => finds('电脑')).toEqual({ 机房: 'full' })
        await open('Ranking', '排序模型')
        await type('Query', '查询', '电脑')
        await press('Compare', '比较')
        await tab.getByRole('link', { name: '机房' }).first().click()
        await sees('It is result number 1', '它排在第 1 位')
      })

      await test.step('promotes a link', async () => {
        await open('Promotions', '推广')
        await press('Promote a link', '新建推广')
        await type('Title', '标题', '预约机位')
        await type('Address', '网址', `${site.url}book`)
        await type('Keywords', '关键词', '电脑、上机')
        await press('Save', '保存')
        await sees('Showing', '展示中')
        await tab.goto(`${product.url}/s?wd=电脑`)
        await sees('预约机位')
      })

      await test.step('removes the site, and finds that in the audit log', async () => {
        await tab.goto(`${product.url}/admin/seeds`)
        await tab.getByRole('link', { name: site.url }).click()
        await press('Remove', '删除')
        await sees('and its 4 indexed pages', '及其 4 个已收录页面')
        await press('Remove', '删除')
        await sees('No sites yet', '还没有站点')
        await expect.poll(() => finds('电脑')).toEqual({})
        await open('Audit log', '操作日志')
        await expect(tab.getByRole('row').nth(1)).toContainText(
          `${ADMIN.email}${t('Removed a site', '删除站点')}url ${site.url}`,
        )
      })

      await test.step('logs out and in again', async () => {
        await press('Log out', '退出')
        await expect(tab).toHaveURL(`${product.url}/admin`)
        await tab.goto(`${product.url}/admin/settings`)
        await type('Email', '邮箱', ADMIN.email)
        await type('Password', '密码', 'not the password')
        await press('Log in', '登录')
        await sees('The email or the password is wrong', '邮箱或密码不正确')
        await type('Password', '密码', ADMIN.password)
        await press('Log in', '登录')
        await sees('Branding', '品牌')
      })

      expect(crashes).toEqual([])
    })
  })
}
