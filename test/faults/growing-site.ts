import { type Pages, type Site, serveSite } from '../harness/site.ts'

const HAN =
  '春江潮水连海平明月共生滟随波千万里何处无流宛转绕芳甸照花林皆似霰空霜不觉飞汀上白沙看见天一色纤尘皎中孤轮'

/** Text that is like that of no other seed, so that no page counts as a duplicate. */
export function prose(seed: number, words: number): string {
  let state = (seed % 2147483646) + 1
  const next = (below: number): number => {
    state = (state * 48271) % 2147483647
    return state % below
  }
  const word = (): string => (next(2) ? `w${next(5000)}` : HAN[next(HAN.length)] + HAN[next(HAN.length)])
  return Array.from({ length: words }, word).join(' ')
}

export interface GrowingSite extends Site {
  /** Stops the growth, and returns the address of every page that a crawl will find. */
  finish(): string[]
  /** Changes the text of every page. */
  revise(): void
}

/** A tree of pages titled `word` that goes on for as long as it is crawled, up to `limit` pages. */
export async function serveGrowingSite(word: string, limit: number): Promise<GrowingSite> {
  const pages: Pages = {}
  const pathOf = (n: number): string => (n === 0 ? '/' : `/p${n}`)
  let linked = 1
  let size = limit
  let revision = 0

  function plant(n: number): void {
    linked = Math.max(linked, n + 1)
    pages[pathOf(n)] = (request, response) => {
      const children = [2 * n + 1, 2 * n + 2].filter((child) => child < size)
      for (const child of children) plant(child)
      const links = children.map((child) => `<a href="${pathOf(child)}">more</a>`).join(' ')
      const text = prose((request.socket.localPort as number) * 1e4 + revision * 7e8 + n, 150)
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
      response.end(`<title>${word} ${n}</title><p>${word} 灯火 ${text}</p>${links}`)
    }
  }

  plant(0)
  const site = await serveSite(pages)
  return {
    ...site,
    finish() {
      size = linked
      return Array.from({ length: size }, (_, n) => new URL(pathOf(n), site.url).href)
    },
    revise: () => void revision++,
  }
}
