import { expect, type Product, serveSite } from './harness.ts'

export const MARKUP = '<img src=x onerror=alert(1)></title><script>alert(2)</script>\u0001\u001b\u202e'

const page = (title: string, text: string, head = ''): string =>
  `<!doctype html><html lang="zh-CN"><title>${title}</title>${head}<h1>${title}</h1><p>${text}</p>`

const CRAWLED = {
  '/bank': page(
    '银行',
    '校园里的银行九点开门，可以办理助学贷款。<script src="/track.js"></script><img src="/a.png">',
  ),
  '/no-copy': page('成绩查询', '成绩单只能由本人查看。', '<meta name="robots" content="noarchive">'),
  '/no-text': page('成绩复核', '复核申请须在一周内提交。', '<meta name="robots" content="nosnippet">'),
  '/rules.txt': '借阅规则\n\n每位读者可以同时借二十册，借期三十天。',
}

const SUBJECTS = [...'天地玄黄宇宙洪荒日月盈昃辰宿列张寒来暑往秋收冬藏闰余成岁律吕']

/** Thirty pages on one site that outrank those of two small sites, each unlike enough not to be folded. */
const IMPORTED = [
  ...SUBJECTS.map((subject, index) => ({
    url: `https://big.example/${index}`,
    title: `图书馆${subject}字书库`,
    text: `图书馆藏书：${SUBJECTS.map((_, at) => SUBJECTS[(at * (index + 2) + at * at * index) % 30]).join('')}。图书馆第${index}架，归图书馆管理。`,
    date: `2020-01-${String(index + 1).padStart(2, '0')}`,
  })),
  {
    url: 'https://new.example/',
    title: '新图书馆落成',
    text: '新馆今天正式对全校师生开放，一楼设有咖啡厅和自习区，二楼是报告厅，原有的图书馆将改作档案室。',
    date: new Date().toISOString(),
  },
  {
    url: 'https://en.example/',
    title: 'The library (图书馆)',
    text: 'The library, or 图书馆, opens at eight and lends to all of the students, who may keep a book for thirty days and renew it twice unless another reader has asked for it.',
    lang: 'en',
  },
  { url: 'file:///wombat.txt', title: 'wombat <img src=x>', text: 'A wombat digs.' },
  {
    url: `https://odd.example/"><b>${encodeURIComponent(MARKUP)}`,
    title: `quokka ${MARKUP}`,
    text: `quokka ${MARKUP}`,
  },
]

/** Crawls a small site on loopback and imports pages of other hosts. Gives the site's address. */
export async function fillPortal(product: Product): Promise<string> {
  const links = Object.keys(CRAWLED).map((path) => `<a href="${path}">${path}</a>`)
  const site = await serveSite({ '/': page('校园', `欢迎光临。${links.join(' ')}`), ...CRAWLED })
  await product.api('POST', '/api/v1/seeds', { url: site.url })
  const lines = [{ url: 'javascript:alert(3)', title: 'wombat' }, ...IMPORTED].map((line) =>
    JSON.stringify(line),
  )
  const imported = await product.api('POST', '/api/v1/documents', lines.join('\n'))
  expect(await imported.json()).toMatchObject({ accepted: IMPORTED.length, rejected: [{ line: 1 }] })
  await product.untilIdle()
  return site.url
}
