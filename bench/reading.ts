// npm run bench -- reading: CPU time to read Debian's documentation sites, then large and hostile files.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Parser } from 'htmlparser2'
import { docx, paragraph, pdf, workbook } from '../test/harness/documents.ts'

// The compiled code, as tsx wraps every closure in a call that names it.
const compiled = (name: string): string => `../dist/lib/extract/${name}.js`
const { extractHtml }: typeof import('../lib/extract/html.ts') = await import(compiled('html'))
const { readDocument }: typeof import('../lib/extract/document.ts') = await import(compiled('document'))

const SITES = {
  'python3.11-doc': '/usr/share/doc/python3.11/html',
  'libreoffice-help-zh-cn': '/usr/share/libreoffice/help/zh-CN',
  'openjdk-17-doc': '/usr/share/doc/openjdk-17-jre-headless/api',
}
const LINE = '根据学校的统一安排，今年寒假期间图书馆照常开放，请各位读者相互转告'
const times = <T>(length: number, make: (at: number) => T): T[] => Array.from({ length }, (_, at) => make(at))
const FILES: [name: string, usual: number, make: (count: number) => Uint8Array | string][] = [
  ['pages.pdf', 200, (count) => pdf(times(count, (page) => times(40, () => LINE + page)))],
  ['paragraphs.docx', 8000, (count) => docx(times(count, (at) => paragraph(LINE + at)).join(''))],
  [
    'rows.xlsx',
    10_000,
    (count) =>
      workbook(
        times(count, (at) => [at, `张三${at}`, at / 2, '北京']),
        'xlsx',
      ),
  ],
  ['nested elements.html', 100_000, (count) => '<div>a'.repeat(count)],
  ['stray end tags.html', 100_000, (count) => '<i>'.repeat(500) + '</x>'.repeat(count)],
  ['links.html', 100_000, (count) => times(count, (at) => `<a href="/${at}">a</a>`).join('')],
]

async function cpuSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(before)
  return Math.round((user + system) / 1e4) / 100
}

const sites = []
for (const [site, folder] of Object.entries(SITES)) {
  if (!existsSync(folder)) throw new Error(`${folder} is missing: install ${site}.`)
  const pages = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.html'))
    .map((file) => ({
      bytes: readFileSync(join(folder, file)),
      url: `http://localhost/${file}`,
      contentType: 'text/html',
    }))
  const megabytes = Math.round(pages.reduce((sum, page) => sum + page.bytes.length, 0) / 1e6)
  const seconds = await cpuSeconds(() => {
    for (const page of pages) extractHtml(page)
  })
  const bare = await cpuSeconds(() => {
    for (const { bytes } of pages) new Parser({ onopentag() {}, ontext() {} }).end(bytes.toString())
  })
  sites.push({ site, pages: pages.length, MB: megabytes, 'CPU s': seconds, 'htmlparser2 alone': bare })
}
console.table(sites)

const files = []
for (const [name, usual, make] of FILES) {
  const read = name.endsWith('.html') ? extractHtml : readDocument
  const measure = (count: number): Promise<number> => {
    const resource = { bytes: Buffer.from(make(count)), url: `http://localhost/${name}` }
    return cpuSeconds(() => read(resource))
  }
  await measure(1)
  files.push({
    file: `${usual} ${name}`,
    'CPU s': await measure(usual),
    'ten times as many': await measure(10 * usual),
  })
}
console.table(files)
