import { setTimeout as sleep } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import type { Browser, Page as Tab } from 'playwright-core'
import { decode } from '../extract/charset.ts'
import { readHtml } from '../extract/html.ts'
import { type Page, type Resource, UnreadableError } from '../extract/index.ts'
import { withoutFragment } from '../extract/links.ts'
import { launchBrowser } from './browser.ts'
import { type RenderFetch, Traffic } from './render-traffic.ts'

export { NoBrowserError } from './browser.ts'
export type { RenderFetch } from './render-traffic.ts'

export interface RendererOptions {
  /** How many pages are rendered at once. */
  pages?: number
  /** After this long a page is taken as it stands. */
  seconds?: number
  executablePath?: string
}

const POLL_MS = 250
/** Polls without traffic or change after which a page is done; more while it is still empty. */
const QUIET_POLLS = 2
const QUIET_POLLS_WHEN_EMPTY = 12
/** A page with a clock or a ticker never stops changing. */
const MAX_POLLS_WITHOUT_TRAFFIC = 16
/** What a page gets past its time to answer at all. */
const GRACE_MS = 5000
const MAX_HTML_LENGTH = 16 * 1024 * 1024
/** An idle Chromium holds a few hundred megabytes. */
const IDLE_MS = 30_000

/** Runs in the page. It is a string so that no compiler adds to it. */
const SERIALIZE = `(() => {
  const roots = [document]
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot) roots.push(element.shadowRoot)
      if (element.localName === 'noscript') element.textContent = ''
    }
  }
  const html = document.documentElement
  const start = html.cloneNode().outerHTML
  return (start + html.getHTML({ shadowRoots: roots.slice(1) })).slice(0, ${MAX_HTML_LENGTH})
})()`

/** Renders pages in one Chromium, started on first use, each in a context of its own. */
export class Renderer {
  private readonly limit: LimitFunction
  private browser: Promise<Browser> | undefined
  private idleTimer: NodeJS.Timeout | undefined

  constructor(private readonly options: RendererOptions = {}) {
    this.limit = pLimit(options.pages ?? 2)
  }

  /** Reads a fetched page after its scripts have run. All that they request goes through `fetch`. */
  async render(resource: Resource, fetch: RenderFetch): Promise<Page> {
    try {
      return await this.limit(() => this.renderInTime(resource, fetch))
    } finally {
      clearTimeout(this.idleTimer)
      this.idleTimer = setTimeout(() => this.limit.activeCount === 0 && this.close(), IDLE_MS).unref()
    }
  }

  async close(): Promise<void> {
    const { browser } = this
    this.browser = undefined
    await browser?.then((open) => open.close()).catch(() => {})
  }

  private open(): Promise<Browser> {
    if (this.browser) return this.browser
    const launched = launchBrowser(this.options.executablePath)
    const forget = (): void => {
      if (this.browser === launched) this.browser = undefined
    }
    launched.then((browser) => browser.on('disconnected', forget), forget)
    this.browser = launched
    return launched
  }

  private async renderInTime(resource: Resource, fetch: RenderFetch): Promise<Page> {
    const { seconds = 30 } = this.options
    const context = await (await this.open()).newContext({ serviceWorkers: 'block', acceptDownloads: false })
    const done = new AbortController()
    try {
      const { encoding } = decode(resource.bytes, resource.contentType)
      const document = { contentType: `text/html; charset=${encoding}`, body: Buffer.from(resource.bytes) }
      const traffic = new Traffic(document, fetch)
      // Answering fails only when the page has been closed.
      await context.route('**', (route) => traffic.answer(route).catch(() => {}))
      const tab = await context.newPage()
      context.on('page', (popup) => popup.close().catch(() => {}))
      return await Promise.race([
        watch(tab, traffic, resource.url, encoding, Date.now() + seconds * 1000),
        sleep(seconds * 1000 + GRACE_MS, undefined, { signal: done.signal }).then(() => {
          throw new UnreadableError('timeout', `The page's scripts ran for more than ${seconds} s.`)
        }),
      ])
    } finally {
      done.abort()
      await context.close().catch(() => {})
    }
  }
}

/** Loads the page, and reads it until it has settled. */
async function watch(
  tab: Tab,
  traffic: Traffic,
  url: string,
  encoding: string,
  deadline: number,
): Promise<Page> {
  await tab.goto(url, { waitUntil: 'commit', timeout: 0 })
  let before: Page | undefined
  let quiet = 0
  let withoutTraffic = 0
  for (;;) {
    await sleep(POLL_MS)
    const isLate = Date.now() > deadline
    withoutTraffic = traffic.pending > 0 ? 0 : withoutTraffic + 1
    if (withoutTraffic === 0 && !isLate) continue
    const page = readHtml(String(await tab.evaluate(SERIALIZE)), url, encoding)
    const destination = withoutFragment(traffic.destination ?? url)
    if (destination !== url && page.needsScript) return { ...page, refresh: destination, needsScript: false }
    const isSame = page.text === before?.text && page.links.length === before.links.length
    quiet = isSame && traffic.pending === 0 ? Math.min(quiet + 1, withoutTraffic) : 0
    const isSettled = quiet >= (page.needsScript ? QUIET_POLLS_WHEN_EMPTY : QUIET_POLLS)
    if (isSettled || isLate || withoutTraffic > MAX_POLLS_WITHOUT_TRAFFIC)
      return { ...page, needsScript: false }
    before = page
  }
}
