import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DomUtils, parseDocument } from 'htmlparser2'
import { expect, test } from 'vitest'
import { startProduct } from '../harness/product.ts'
import { serveSite } from '../harness/site.ts'
import { until } from '../harness/wait.ts'

const TIMEOUT_MS = 900_000

function readPages(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  const files = names.filter((name) => name.endsWith('.html'))
  return Object.fromEntries(files.map((name) => [`/${name}`, readFileSync(join(folder, name), 'utf8')]))
}

/** The titles, as the files write them, that only one page has; and that page's path. */
function uniqueTitles(pages: Record<string, string>): [title: string, path: string][] {
  const paths = new Map<string, string[]>()
  for (const [path, html] of Object.entries(pages)) {
    const title = DomUtils.textContent(parseDocument(/<title>[^<]*/.exec(html)?.[0] ?? '')).trim()
    if (title !== '') paths.set(title, [...(paths.get(title) ?? []), path])
  }
  return [...paths].flatMap(([title, all]) => (all.length === 1 ? [[title, all[0]]] : []))
}

test.each([
  ['postgresql-doc-15', '/usr/share/doc/postgresql-doc-15/html', 1100],
  ['libreoffice-help-zh-cn', '/usr/share/libreoffice/help', 1800],
])(
  'a title that only one page of %s has finds that page first',
  async (name, folder, fewestTitles) => {
    if (!existsSync(folder)) throw new Error(`This test crawls Debian's package ${name}: install it.`)
    const files = readPages(folder)
    // LibreOffice's menus are scripts, so a list of the files leads the crawler to every page.
    const list = Object.keys(files).map((path, index) => `<a href="${path}">${index}</a>`)
    const site = await serveSite({ ...files, '/': list.join('\n') })
    const product = await startProduct({ args: ['start', site.url] })
    const get = async (path: string) => (await product.api('GET', `/api/v1/${path}`)).json()
    await until(async () => (await get('status')).idle, 'the crawl to end', TIMEOUT_MS)
    const pages = uniqueTitles(files)
    const missed: string[] = []
    for (const [title, path] of pages) {
      const { hits } = await get(`search?${new URLSearchParams({ q: title })}`)
      if (hits[0]?.url !== new URL(path, site.url).href) missed.push(`${title} (first: ${hits[0]?.title})`)
    }
    console.log([`${name}: ${pages.length - missed.length} of ${pages.length} first`, ...missed].join('\n  '))
    expect(pages.length).toBeGreaterThan(fewestTitles)
    expect(missed.length / pages.length).toBeLessThanOrEqual(0.02)
  },
  TIMEOUT_MS,
)
