import { HostClient, HostDown } from '../crawl/host-client.ts'
import { showsHostDown, type Task, type Visit } from '../crawl/outcome.ts'
import { TurnOver } from '../crawl/pacer.ts'
import { EXPLANATIONS } from '../crawl/reasons.ts'
import { renderWith } from '../crawl/script-requests.ts'
import { runSpider } from '../crawl/spider.ts'
import { Visitor } from '../crawl/visitor.ts'
import type { Context } from '../runtime/context.ts'
import { liveSettings } from '../settings/live.ts'
import { type Crawler, openCrawler } from './crawler.ts'
import { dispatchHosts } from './dispatch.ts'
import { HostQueue } from './host-queue.ts'
import { holdHost, type Lease, releaseLease, type TurnEnd, takeLease } from './leases.ts'
import { robotsStore } from './robots-store.ts'

/** A host then goes to the back of the queue, so that all get their share when there are more than slots. */
const TURN_MS = 120_000
/** Failures in a row after which a host is taken to be down. */
const MAX_FAILURES = 3
/** URLs are read some seconds' worth at a time, so that a new and more urgent one soon gets its turn. */
const BATCH_SIZE = { paced: 16, unpaced: 256 }

/** One turn at a host: leases it, fetches what is due until there is no more or time is up, and gives it back. */
export async function crawlHost(context: Context, { hostId }: { hostId: number }): Promise<void> {
  const crawler = await context.use(openCrawler)
  const lease = context.signal.aborted ? undefined : await takeLease(context.sql, hostId)
  if (!lease) return
  crawler.leases.add(lease)
  try {
    await releaseLease(context.sql, lease, await takeTurn(context, crawler, lease))
  } finally {
    crawler.leases.delete(lease)
  }
  if (!context.signal.aborted) await dispatchHosts(context)
}

async function takeTurn(context: Context, crawler: Crawler, lease: Lease): Promise<TurnEnd> {
  const { sql } = context
  const { seeds, fetcher, renderer, recorder, abort } = crawler
  const [settings] = await Promise.all([context.use(liveSettings), seeds.refresh(sql)])
  const turn = new AbortController()
  const { signal } = turn
  const endTurn = (): void => turn.abort()
  const client = new HostClient({
    ...{ host: lease.host, lastRequestAt: lease.lastRequestAt, fetcher, signal, abort },
    robots: robotsStore(sql),
    seeds: () => seeds.current,
    defaultDelayMs: () => settings.current.crawlDelayMs,
    mayRequest: () => performance.now() < lease.validUntil,
    remember: (notBefore) => holdHost(sql, lease.hostId, notBefore),
  })
  const visitor = new Visitor(client, renderWith(renderer, client))
  const batchSize = (): number => (client.pace.delayMs > 0 ? BATCH_SIZE.paced : BATCH_SIZE.unpaced)
  const queue = new HostQueue({ sql, lease, recorder, seeds, batchSize, signal })
  const health = new Health()

  async function handle(task: Task): Promise<void> {
    try {
      const seed = seeds.current.get(task.seedId)
      if (!seed || seed.paused) throw new TurnOver()
      const visit = await visitor.visit(task, seed)
      queue.done(visit)
      health.note(visit)
    } catch (error) {
      endTurn()
      if (error instanceof HostDown) health.down = error
      else if (!(error instanceof TurnOver)) throw error
    }
  }

  const timer = setTimeout(endTurn, TURN_MS)
  context.signal.addEventListener('abort', endTurn)
  if (context.signal.aborted) endTurn()
  try {
    await runSpider(queue, client.pace.connections, handle)
  } finally {
    clearTimeout(timer)
    context.signal.removeEventListener('abort', endTurn)
    await queue.close()
  }
  const { lastRequestAt, notBefore } = client.pacer
  return { lastRequestAt, notBefore, answered: health.answered, down: health.down }
}

class Health {
  answered = false
  down: HostDown | undefined
  #failures = 0

  /** Throws HostDown after too many failures in a row. */
  note(visit: Visit): void {
    const { outcome, status } = visit
    if (outcome.kind === 'no-page' && showsHostDown(visit)) {
      if (++this.#failures >= MAX_FAILURES)
        throw new HostDown(outcome.reason, outcome.detail ?? EXPLANATIONS[outcome.reason])
    } else if (status !== null) {
      this.answered = true
      this.#failures = 0
    }
  }
}
