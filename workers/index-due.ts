import { setTimeout as sleep } from 'node:timers/promises'
import { isDue } from '../lib/pipeline/due.ts'
import { isLeased, LANES, type Lane } from '../lib/pipeline/lease.ts'
import { indexQueue } from '../lib/pipeline/queues.ts'
import { WORK_CHANNEL } from '../lib/pipeline/segments.ts'
import type { Context } from '../lib/runtime/context.ts'

/** Leases keep a lane to one worker. A job's key changes this often, so a dead worker's job blocks nobody. */
const KEY_LIFE_MS = 5000
const LOOK_EVERY_MS = 100

/** The sweep: the first also starts to listen, so that later ones only back up the notifications. */
export async function sweepIndexWork(context: Context): Promise<void> {
  await context.use(listenForWork)
  await enqueueDue(context)
}

async function enqueueDue({ sql, queues }: Context): Promise<void> {
  const enqueue = async (lane: Lane): Promise<void> => {
    // The holder of a lease looks for more work after giving it up.
    if (!(await isDue(sql, lane)) || (await isLeased(sql, lane))) return
    await queues.add(indexQueue, { lane }, { key: `${lane}-${Math.floor(Date.now() / KEY_LIFE_MS)}` })
  }
  await Promise.all(LANES.map(enqueue))
}

async function listenForWork(context: Context): Promise<void> {
  let notified = false
  let looking = false

  // A crawl notifies hundreds of times a second; those that come during one look share the next.
  async function onNotify(): Promise<void> {
    notified = true
    if (looking) return
    looking = true
    while (notified && !context.signal.aborted) {
      notified = false
      // The next sweep meets the same failure, and logs it.
      await enqueueDue(context).catch(() => {})
      await sleep(LOOK_EVERY_MS)
    }
    looking = false
  }

  const listener = await context.sql.listen(WORK_CHANNEL, onNotify)
  context.onClose(() => listener.unlisten())
}
