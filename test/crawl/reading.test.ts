import { beforeAll, expect, test } from 'vitest'
import { docx, paragraph, pdf } from '../harness/documents.ts'
import { type Product, startProduct } from '../harness/product.ts'
import { serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'
import { page } from './rig.ts'

let product: Product
beforeAll(async () => {
  product = await startProduct()
})

const get = async (path) => (await product.api('GET', `/api/v1${path}`)).json()
const inspect = (url) => get(`/inspect?url=${encodeURIComponent(url)}`)
const search = async (query) => (await get(`/search?q=${encodeURIComponent(query)}`)).hits
const urlsFor = async (query) => (await search(`"${query}"`)).map(({ url }) => url)

async function crawl(pages) {
  const site = await serveSite(pages)
  await product.api('POST', '/api/v1/seeds', { url: site.url })
  await until(async () => (await inspect(site.url)).indexed, 'the start page to be indexed')
  await product.untilIdle()
  return site
}

test('a page whose text and links come from a script is rendered, indexed and followed, behind the guard', async () => {
  const inner = await serveSite({})
  const site = await crawl({
    '/': '<title>App</title><div id="app"></div><script src="app.js"></script>',
    '/app.js': `fetch('${inner.url}').catch(() => fetch('data.txt')).then((r) => r.text()).then((html) => { app.innerHTML = html })`,
    '/data.txt': '<p>脚本写出的这段文字欢迎读者前来借阅。</p><a href="next">下一页</a>',
    '/next': page([], { text: 'Reached through the script.' }),
  })
  expect(await urlsFor('脚本写出')).toEqual([site.url])
  expect(await urlsFor('through the script')).toEqual([`${site.url}next`])
  expect(inner.requests).toEqual([])
})

test('documents are searchable, and one that cannot be read has its reason', async () => {
  const files = {
    '/locked.pdf': pdf([['机密']], { locked: true }),
    '/scan.pdf': pdf([[]]),
    '/torn.docx': docx(paragraph('残缺')).subarray(0, 60),
    '/notice.pdf': pdf([['研究生招生简章']]),
    '/download.jsp': docx(paragraph('奖学金申请表')),
  }
  const { url } = await crawl({ '/': page(Object.keys(files)), ...files })
  expect(await urlsFor('招生简章')).toEqual([`${url}notice.pdf`])
  expect(await search('奖学金 filetype:docx')).toMatchObject([
    { url: `${url}download.jsp`, title: '奖学金申请表' },
  ])
  expect(
    await Promise.all(['locked.pdf', 'scan.pdf', 'torn.docx'].map((name) => inspect(url + name))),
  ).toMatchObject(['encrypted', 'scanned', 'broken'].map((reason) => ({ indexed: false, reason })))
})

test('what a whole site repeats finds its home page, and what one page has beside its text finds that page', async () => {
  const names = ['校历', '食堂', '宿舍', '社团', '校车', '医院']
  const framed = (name, aside = '') => `<title>${name} - 某某大学</title>
    <nav>${names.map((text, at) => `<a href="/${at}">${text}</a>`).join(' ')}</nav>
    <p>这里是${name}的介绍，${name}的安排每年秋季公布，有关${name}的问题请来信询问。</p>
    <div class="sidebar">${aside}</div><footer>地址：梧桐路一号</footer>`
  const { url } = await crawl({
    '/': framed('首页'),
    ...Object.fromEntries(
      names.map((name, at) => [`/${at}`, framed(name, at === 1 ? '今日供应腊八粥' : '')]),
    ),
  })
  expect((await search('某某大学'))[0]).toMatchObject({ url, title: '首页 - 某某大学' })
  expect(await urlsFor('梧桐路')).toEqual([url])
  expect(await search('腊八粥')).toMatchObject([{ url: `${url}1`, title: '食堂' }])
})
