import { crawlIsBusy } from '../../lib/frontier/dispatch.ts'
import { writeFrontier } from '../../lib/frontier/transaction.ts'
import { startWorkers } from '../../workers/run.ts'
import { testApi } from '../harness/api.ts'
import { onCleanUp } from '../harness/cleanup.ts'
import { testContext } from '../harness/context.ts'
import { until } from '../harness/wait.ts'

export * from './pages.ts'

export type Rig = Awaited<ReturnType<typeof crawlRig>>

/** The API and the crawl workers, in this process. Tests in one file share it. */
export async function crawlRig(env = {}) {
  const server = await testApi(await testContext(env))
  const { app, context } = server
  const { sql } = context
  await startWorkers(context, ['crawl', 'review-seeds'])

  // A later test's site may get the port of an earlier one, so each test's crawls are forgotten after it.
  let used = false
  const call: typeof server.call = (...request) => {
    if (!used) onCleanUp(forget)
    used = true
    return server.call(...request)
  }

  async function forget(): Promise<void> {
    used = false
    await writeFrontier(sql, async (tx) => {
      for (const table of ['seeds', 'frontier', 'hosts', 'robots_files', 'links', 'pages'])
        await tx`DELETE FROM ${tx(table)}`
    })
  }

  /** Waits until nothing is due on a site's host, whatever other tests are doing. */
  const settled = (site: { url: string }) =>
    until(async () => {
      const { count } = await sql`
        SELECT FROM hosts WHERE name = ${new URL(site.url).host} AND due_at < now() + interval '5 seconds'
        UNION ALL SELECT FROM seeds WHERE review_from IS NOT NULL`
      return count === 0
    }, `the crawl of ${site.url} to end`)

  async function api(method: 'GET' | 'POST' | 'PATCH' | 'DELETE', path: string, body?: object) {
    const response = await call(method, `/api/v1${path}`, body)
    if (response.statusCode >= 400) throw new Error(`${response.statusCode} ${response.json().detail}`)
    return response.body ? response.json() : undefined
  }

  async function crawl(site: { url: string }, settings: object = {}): Promise<number> {
    const { id } = await api('POST', '/seeds', { url: site.url, ...settings })
    await settled(site)
    return id
  }

  async function recrawl(site: { url: string }, id: number) {
    await api('POST', `/seeds/${id}/recrawl`)
    await settled(site)
  }

  /** The paths of a site's stored pages, in order. */
  async function paths(site: { url: string }): Promise<string[]> {
    const rows = await sql`SELECT url FROM pages WHERE starts_with(url, ${site.url}) ORDER BY url`
    return rows.map(({ url }) => url.slice(site.url.length - 1))
  }

  const inspect = (site: { url: string }, path: string) =>
    api('GET', `/inspect?url=${encodeURIComponent(site.url + path.slice(1))}`)
  const idle = () => until(async () => !(await crawlIsBusy(sql)), 'all crawls to end')

  return { app, context, sql, api, call, crawl, recrawl, settled, idle, paths, inspect }
}
