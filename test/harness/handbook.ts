import { existsSync, readdirSync } from 'node:fs'
import { expect } from 'vitest'
import type { Product } from './product.ts'
import { type Site, serveSite } from './site.ts'

const FOLDER = '/usr/share/doc/debian-handbook/html/zh-CN'

export function serveHandbook(): Promise<Site> {
  if (!existsSync(FOLDER)) throw new Error("This test crawls Debian's package debian-handbook: install it.")
  return serveSite(FOLDER)
}

/** Every page is searchable, and searches in both languages list fitting pages. */
export async function expectHandbookIn(product: Product): Promise<void> {
  const pages = readdirSync(FOLDER).filter((name) => name.endsWith('.html'))
  expect((await product.untilIdle()).documents).toBe(pages.length)
  for (const word of ['软件包', '防火墙', 'apt-get']) {
    const { hits } = await (await product.api('GET', `/api/v1/search?q=${word}`)).json()
    expect(hits.length).toBeGreaterThan(4)
    expect(hits[0].title + hits[0].snippet).toContain(word)
  }
}
