import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'
import { type Product, runCli } from '../harness/product.ts'
import { until } from '../harness/wait.ts'
import type { Deployment } from './deployment.ts'
import { type GrowingSite, prose, serveGrowingSite } from './growing-site.ts'

/** A search lists at most 1,000 pages. */
const MAX_SITE_PAGES = 900
const EDITED_PAGES = 40

interface Hit {
  url: string
  title: string
  score: number
}

export interface LoadSettings {
  hosts?: number
  sitePages?: number
  /** The pause after each request to a host, each search and each edit. */
  pauseMs?: number
}

let loads = 0

/** Crawls, edits and searches a deployment until `finish`, which checks that all of it took effect. */
export class Load {
  readonly sites: GrowingSite[] = []
  readonly seedIds: number[] = []
  readonly counts = { searches: 0, edits: 0, refusedEdits: 0, emptySearches: 0 }
  private readonly word = `load${String.fromCharCode(97 + loads++)}`
  /** The title of each posted page, as last acknowledged. */
  private readonly titles = new Map<string, string>()
  private readonly failures: unknown[] = []
  private loops: Promise<void>[] = []
  private running = true

  private constructor(
    private readonly deployment: Deployment,
    private readonly pauseMs: number,
  ) {}

  /** Resolves once every replica finds some of the crawled pages. */
  static async start(deployment: Deployment, settings: LoadSettings = {}): Promise<Load> {
    const { hosts = 3, sitePages = MAX_SITE_PAGES, pauseMs = 200 } = settings
    const load = new Load(deployment, pauseMs)
    for (let host = 0; host < hosts; host++) {
      const site = await serveGrowingSite(`${load.word}site${host}x`, sitePages)
      const seed = { url: site.url, delayMs: pauseMs, connections: 1 }
      load.sites.push(site)
      load.seedIds.push((await (await load.web(host).api('POST', '/api/v1/seeds', seed)).json()).id)
    }
    for (const web of deployment.nodes.web) {
      await until(async () => (await search(web, `${load.word}site0x`)).length > 0, 'the first pages')
    }
    load.loops = [load.repeat((turn) => load.search(turn)), load.repeat((turn) => load.edit(turn))]
    onCleanUp(() => {
      load.running = false
    })
    return load
  }

  /** Resolves when some more searches have been answered. */
  async searchesGoOn(): Promise<void> {
    const goal = this.counts.searches + 5
    await until(() => this.counts.searches >= goal || this.failures.length > 0, 'searches')
    assert.deepEqual(this.failures, [])
  }

  /** Resolves when every replica finds a page that was crawled after this call. */
  async pagesGoOn(): Promise<void> {
    const seen = this.sites.map(({ requests }) => requests.length)
    for (const [host, { url, requests }] of this.sites.entries()) {
      const isNew = (hit: Hit): boolean => requests.indexOf(hit.url.slice(url.length - 1)) >= seen[host]
      for (const web of this.deployment.nodes.web) {
        await until(async () => (await listAll(web, `${this.word}site${host}x`)).some(isNew), 'new pages')
      }
    }
  }

  /** Ends the searches and edits, none of which may have failed. */
  async stop(): Promise<void> {
    this.running = false
    await Promise.all(this.loops)
    assert.deepEqual(this.failures, [])
  }

  /** Ends the load. Every replica must then list each page once, in its last version, and the check must pass. */
  async finish({ afterDamage = false } = {}): Promise<void> {
    const { nodes, env } = this.deployment
    const crawled = this.sites.map((site) => site.finish().sort())
    await this.stop()
    // A damaged segment's pages are missing from results until it is replaced.
    if (!afterDamage) assert.equal(this.counts.emptySearches, 0)
    for (const id of this.seedIds) await nodes.web[0].api('PATCH', `/api/v1/seeds/${id}`, { delayMs: 0 })
    for (const web of nodes.web) {
      await web.untilIdle().catch((error) => {
        throw new Error([error.message, ...nodes.worker.map((worker) => worker.output())].join('\n'))
      })
    }

    const onAll = async (query: string): Promise<Hit[]> => {
      const [first, ...others] = await Promise.all(nodes.web.map((web) => listAll(web, query)))
      for (const other of others) assert.deepEqual(other, first)
      return first
    }
    for (const [host, urls] of crawled.entries()) {
      assert.deepEqual((await onAll(`${this.word}site${host}x`)).map(({ url }) => url).sort(), urls)
    }
    const posted = (await onAll(`${this.word}posted`)).map(({ url, title }) => [url, title])
    assert.deepEqual(posted.sort(), [...this.titles].sort())
    const check = await runCli(['check'], { ...env, LANSHAN_DATA: tempFolder() })
    assert.equal(check.code, 0, check.stdout + check.stderr)
  }

  /** The pages that were asked for more than once. */
  refetched(): string[] {
    return this.sites.flatMap(({ requests }) =>
      requests.filter((path, at) => path.startsWith('/p') && requests.indexOf(path) < at),
    )
  }

  private web(turn: number): Product {
    const { web } = this.deployment.nodes
    return web[turn % web.length]
  }

  private async repeat(act: (turn: number) => Promise<void>): Promise<void> {
    for (let turn = 0; this.running; turn++) {
      await act(turn).catch((error) => this.failures.push(error))
      await sleep(this.pauseMs)
    }
  }

  private async search(turn: number): Promise<void> {
    const urls = (await search(this.web(turn), `灯火 ${prose(turn * 7919, 2)}`)).map(({ url }) => url)
    if (urls.length === 0) this.counts.emptySearches++
    assert.equal(new Set(urls).size, urls.length, 'A page was listed twice.')
    this.counts.searches++
  }

  /** A refused edit is sent again, as a client would, so each ends acknowledged. */
  private async edit(turn: number): Promise<void> {
    const url = `https://example.org/${this.word}/${(turn * 7) % EDITED_PAGES}`
    const title = turn % 3 === 2 ? undefined : `${this.word}posted ${turn}`
    for (; ; await sleep(this.pauseMs)) {
      const response = await (title
        ? this.web(turn).api(
            'POST',
            '/api/v1/documents',
            JSON.stringify({ url, title, text: prose(turn, 99) }),
          )
        : this.web(turn).api('DELETE', `/api/v1/documents?url=${url}`))
      const body = await response.text()
      if (response.ok || response.status === 404) break
      assert.equal(response.status, 503, body)
      this.counts.refusedEdits++
    }
    if (title) this.titles.set(url, title)
    else this.titles.delete(url)
    this.counts.edits++
  }
}

async function search(web: Product, query: string, offset = 0, limit = 10): Promise<Hit[]> {
  const parameters = `q=${encodeURIComponent(query)}&offset=${offset}&limit=${limit}&fold=false&correct=false`
  const response = await fetch(`${web.url}/api/v1/search?${parameters}`)
  const body = await response.text()
  assert.equal(response.status, 200, body)
  return JSON.parse(body).hits.map(({ url, title, score }: Hit) => ({ url, title, score }))
}

async function listAll(web: Product, word: string): Promise<Hit[]> {
  const hits: Hit[] = []
  for (let offset = 0; hits.length === offset; offset += 100) {
    hits.push(...(await search(web, `"${word}"`, offset, 100)))
  }
  return hits
}
