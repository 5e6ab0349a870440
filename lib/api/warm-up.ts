import { liveIndex } from '../pipeline/live-searcher.ts'
import type { Context } from '../runtime/context.ts'
import { liveSearch } from '../runtime/live-search.ts'

/** Long enough for jieba to be asked. */
const QUERY = '灯火阑珊处'
/** An index that has not changed for this long is taken to have left the processor free. */
const QUIET_MS = 3000

/**
 * Loads the Chinese dictionaries, which would cost the first visitor a second. They take 250 MB, so an index
 * with no Chinese page goes without. Returns whether it had one.
 */
export async function warmUp(context: Context): Promise<boolean> {
  const [{ searcher }, service] = await Promise.all([context.use(liveIndex), context.use(liveSearch)])
  if (!searcher.labels('lang').includes('zh')) return false
  await service.search({ query: QUERY, correct: false })
  return true
}

export async function warmUpWhenQuiet(context: Context): Promise<void> {
  const { searcher } = await context.use(liveIndex)
  let [seen, tried] = [searcher.version, -1]
  const timer = setInterval(async () => {
    const isQuiet = seen === searcher.version
    seen = searcher.version
    if (!isQuiet || tried === seen) return
    tried = seen
    // A visitor's search meets the same failure, and reports it.
    if (await warmUp(context).catch(() => false)) clearInterval(timer)
  }, QUIET_MS)
  context.onStop(() => clearInterval(timer))
}
