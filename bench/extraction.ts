// Main-text F1 on the public sets, and reading speed on them and on Debian's documentation sites.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { extractHtml } from '../lib/extract/html.ts'
import type { Resource } from '../lib/extract/page.ts'

const FOLDER = resolve(process.env.LANSHAN_TEST_DATA ?? '../shared/data', 'extraction')
const SITES = [
  '/usr/share/doc/python3.11/html',
  '/usr/share/libreoffice/help/zh-CN',
  '/usr/share/doc/openjdk-17-jre-headless/api',
]
const contentType = 'text/html; charset=utf-8'
const { score, mean } = await import(pathToFileURL(join(FOLDER, 'score.mjs')).href)

/** A third of the hosts. The rules were written from the pages of the others. */
function isHeldOut(url: string): boolean {
  return createHash('sha1').update(new URL(url).hostname).digest()[0] % 3 === 0
}

function speedOf(name: string, pages: Resource[]): object {
  const before = process.cpuUsage()
  for (const page of pages) extractHtml(page)
  const { user, system } = process.cpuUsage(before)
  const bytes = pages.reduce((sum, page) => sum + page.bytes.length, 0)
  return {
    pages: name,
    count: pages.length,
    'pages a CPU second': Math.round((pages.length * 1e6) / (user + system)),
    'MB a CPU second': Math.round(bytes / (user + system)),
  }
}

const groups = new Map<string, unknown[]>()
const saved: Resource[] = []
for (const set of ['articles', 'mixed']) {
  for (const line of readFileSync(join(FOLDER, set, 'truth.jsonl'), 'utf8')
    .trim()
    .split('\n')) {
    const { id, url, kind, text } = JSON.parse(line)
    const page = {
      bytes: gunzipSync(readFileSync(join(FOLDER, set, 'pages', `${id}.html.gz`))),
      url,
      contentType,
    }
    saved.push(page)
    const result = score(text, extractHtml(page).text)
    for (const group of [`${set}, ${kind}`, ...(isHeldOut(url) ? [`${set}, ${kind}, held out`] : [])]) {
      groups.set(group, [...(groups.get(group) ?? []), result])
    }
  }
}
console.table(
  [...groups.keys()].sort().map((set) => {
    const { pages, precision, recall, f1 } = mean(groups.get(set))
    return { set, pages, precision: precision.toFixed(3), recall: recall.toFixed(3), F1: f1.toFixed(4) }
  }),
)

const speeds = [speedOf('articles and mixed', saved)]
for (const site of SITES) {
  if (!existsSync(site))
    throw new Error(`${site} is missing: install python3.11-doc, libreoffice-help-zh-cn and openjdk-17-doc.`)
  const files = readdirSync(site, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.html'),
  )
  const pages = files.map((file) => ({
    bytes: readFileSync(join(site, file)),
    url: `http://localhost/${file}`,
    contentType,
  }))
  speeds.push(speedOf(site, pages))
}
console.table(speeds)
