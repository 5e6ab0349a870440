import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { testContext } from '../harness/context.ts'
import { startProduct } from '../harness/product.ts'
import { serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'

const TIMEOUT_MS = 900_000

/** LibreOffice's menus are scripts, so a list of the files leads the crawler to every page. */
function serveWithList(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.html$/.test(name),
  )
  const list = names.map((name, index) => `<a href="${name}">${index}</a>`).join('\n')
  const pages = names.map((name) => [`/${name}`, readFileSync(join(folder, name), 'utf8')])
  return serveSite({ ...Object.fromEntries(pages), '/': list })
}

test.each([
  ['postgresql-doc-15', '/usr/share/doc/postgresql-doc-15/html', 1100],
  ['libreoffice-help-zh-cn', '/usr/share/libreoffice/help', 1800],
])(
  'a title that only one page of %s has finds that page first',
  async (name, folder, fewestTitles) => {
    if (!existsSync(folder)) throw new Error(`This test crawls Debian's package ${name}: install it.`)
    const product = await startProduct({ args: ['start', (await serveWithList(folder)).url] })
    const get = async (path: string) => (await product.api('GET', `/api/v1/${path}`)).json()
    await until(async () => (await get('status')).idle, 'the crawl to end', TIMEOUT_MS)
    const { sql } = await testContext(product.env)
    const pages =
      await sql`select title, min(url) as url from pages where title <> '' group by 1 having count(*) = 1`
    const missed: string[] = []
    for (const { title, url } of pages) {
      const { hits } = await get(`search?${new URLSearchParams({ q: title })}`)
      if (hits[0]?.url !== url) missed.push(`${title} (first: ${hits[0]?.title})`)
    }
    console.log([`${name}: ${pages.length - missed.length} of ${pages.length} first`, ...missed].join('\n  '))
    expect(pages.length).toBeGreaterThan(fewestTitles)
    expect(missed.length / pages.length).toBeLessThanOrEqual(0.02)
  },
  TIMEOUT_MS,
)
