import { createRequire } from 'node:module'
import { Fetcher } from '../crawl/fetcher.ts'
import type { Context } from '../runtime/context.ts'
import { liveSettings } from '../settings/live.ts'

const { version } = createRequire(import.meta.url)('lanshan/package.json') as { version: string }

/** A fetcher with this installation's name, contact and proxy. The caller closes it. */
export async function openFetcher(context: Context): Promise<Fetcher> {
  const settings = await context.use(liveSettings)
  function userAgent(): string {
    const contact = settings.current.crawlerContact
    return `Mozilla/5.0 (compatible; Lanshan/${version}${contact && `; +${contact}`})`
  }
  return new Fetcher({ userAgent, silenceMs: context.config.fetchTimeoutMs })
}
