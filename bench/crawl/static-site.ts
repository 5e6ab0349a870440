import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { type Pages, serveSite } from '../../test/harness/site.ts'

/** Scrapy would follow this from every page of LibreOffice's help, and parse none of them. */
const NOSCRIPT_REFRESH = /<noscript><meta http-equiv="refresh"[^>]*><\/noscript>/

function read(file: string): Buffer {
  return Buffer.from(readFileSync(file, 'latin1').replace(NOSCRIPT_REFRESH, ''), 'latin1')
}

/**
 * Serves a folder from memory, so that the server takes little of the cores that it shares with a crawler.
 * A folder without an index page is listed, as Apache would. Returns the site's address.
 */
export async function serveFromMemory(root: string): Promise<string> {
  const pages: Pages = {}
  function add(path: string): void {
    const links: string[] = []
    for (const name of readdirSync(join(root, path))) {
      const file = statSync(join(root, path, name), { throwIfNoEntry: false })
      if (!file) continue
      const href = file.isDirectory() ? `${name}/` : name
      if (file.isDirectory()) add(path + href)
      else pages[encodeURI(path + href)] = read(join(root, path, name))
      links.push(`<li><a href="${href}">${href}</a>`)
    }
    pages[encodeURI(path)] =
      pages[encodeURI(`${path}index.html`)] ?? `<title>Index of ${path}</title><ul>${links.join('')}</ul>`
  }
  add('/')
  return (await serveSite(pages)).url
}
