import { expect, test } from 'vitest'
import { addSeeds } from '../../lib/frontier/add-seeds.ts'
import { testContext, testEnvironment } from '../harness/context.ts'
import { runCli } from '../harness/product.ts'
import { serveSite } from '../harness/site.ts'
import { page, redirect } from './pages.ts'
import { serveSecurely } from './secure-site.ts'

test('a seed is followed from http to https, whether it redirects or has closed http, and can be searched', async () => {
  const secure = await serveSecurely({
    '/redirected/': page(['a']),
    '/redirected/a': page([], { text: '图书馆的开放时间' }),
    '/typed/': page(['a']),
    '/typed/a': page([], { text: '图书馆的借阅规则' }),
  })
  const plain = await serveSite({ '/redirected/': redirect(`${secure.url}redirected/`) })
  const env = { ...(await testEnvironment()), NODE_EXTRA_CA_CERTS: secure.certificate }
  const typed = `${secure.url.slice('https://'.length)}typed/`
  const crawl = await runCli(['crawl', `${plain.url}redirected/`, typed, '--json'], env)
  expect(JSON.parse(crawl.stdout)).toMatchObject({ indexed: 4, queued: 0 })
  const { hits } = JSON.parse((await runCli(['search', '图书馆', '--json'], env)).stdout)
  expect(hits.map(({ url }: { url: string }) => url).sort()).toEqual([
    `${secure.url}redirected/a`,
    `${secure.url}typed/a`,
  ])
})

test('a crawl that indexes nothing fails with the cause', async () => {
  const site = await serveSite({ '/robots.txt': 'User-agent: *\nDisallow: /' })
  expect(await runCli(['crawl', site.url], await testEnvironment())).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Nothing was indexed.*Disallow/),
  })
})

test('a crawl ends with its own seeds, though another has work for an hour', async () => {
  const env = await testEnvironment()
  const slow = await serveSite({ '/robots.txt': 'User-agent: *\nCrawl-delay: 3600', '/': page() })
  await addSeeds(await testContext(env), [slow.url])
  const site = await serveSite({ '/': page(['a']), '/a': page() })
  expect(JSON.parse((await runCli(['crawl', site.url, '--json'], env)).stdout)).toMatchObject({ indexed: 2 })
})
