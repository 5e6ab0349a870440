import { setTimeout as sleep } from 'node:timers/promises'
import type { Backend, BackendQueue, QueueServers } from './backend.ts'
import type { QueueName, Queues } from './queue.ts'

/** How often the jobs of a dead worker are looked for, once their 30 s lock has run out. */
const STALLED_CHECK_MS = 15_000
/** A new job wakes a worker at once; this only bounds a lost wake-up. */
const IDLE_POLL_SECONDS = 10
/** Once its jobs are done, a stopping worker waits this long for a queue server that may be away. */
const FAREWELL_MS = 3000

/** Loads BullMQ and connects on first use, which most commands never reach. */
export function openQueues(servers: () => Promise<QueueServers>, onError: (error: Error) => void): Queues {
  let opening: Promise<Backend> | undefined
  const queues = new Map<string, BackendQueue>()

  function backend(): Promise<Backend> {
    opening ??= import('./backend.ts')
      .then(async ({ openBackend }) => openBackend(await servers(), onError))
      .catch((error) => {
        opening = undefined
        throw error
      })
    return opening
  }

  async function open({ name }: QueueName<unknown>): Promise<BackendQueue> {
    const opened = await backend()
    const queue = queues.get(name) ?? opened.queue(name)
    queues.set(name, queue)
    return queue
  }

  return {
    connect: async () => void (await backend()),
    async add(queue, data, { key, delayMs, priority } = {}) {
      await (await open(queue)).add(queue.name, data, {
        delay: delayMs,
        priority,
        deduplication: key === undefined ? undefined : { id: key, keepLastIfActive: true },
        removeOnComplete: true,
        removeOnFail: true,
      })
    },
    async counts(queue) {
      const { waiting, prioritized, active, delayed } = await (await open(queue)).getJobCounts()
      return { waiting: waiting + prioritized, active, delayed }
    },
    async consume(queue, concurrency, handle) {
      const running = new Set<Promise<void>>()
      function run({ data }: { data: unknown }): Promise<void> {
        const job = handle(data as never).finally(() => running.delete(job))
        running.add(job)
        return job
      }
      const worker = (await backend()).worker(queue.name, run, {
        concurrency,
        stalledInterval: STALLED_CHECK_MS,
        drainDelay: IDLE_POLL_SECONDS,
      })
      return async () => {
        const closed = worker.close()
        await Promise.allSettled(running)
        await Promise.race([closed, sleep(FAREWELL_MS, undefined, { ref: false })])
      }
    },
    async clear(queue) {
      await (await open(queue)).obliterate({ force: true })
    },
    async close() {
      const opened = await opening?.catch(() => undefined)
      await Promise.all([...queues.values()].map((queue) => queue.close()))
      await opened?.close()
    },
  }
}
