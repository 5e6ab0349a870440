import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '../lib/runtime/context.ts'
import { tasks } from './registry.ts'
import type { Job, Sweep } from './task.ts'

export interface Workers {
  /** Milliseconds since a job last ran; 0 while one is running. */
  idleMs(): number
}

/** Runs the named queues and sweeps (all by default) in this process, until the context closes. */
export async function startWorkers(context: Context, names?: string[]): Promise<Workers> {
  const chosen = tasks.filter(({ name }) => names?.includes(name) ?? true)
  const jobs = chosen.filter((task) => task.kind === 'job')
  let running = 0
  let lastJobAt = Date.now()

  async function attempt(task: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work()
    } catch (err) {
      if (!context.signal.aborted) context.log.error({ err, task }, 'A task failed')
    }
  }

  function consume({ name, concurrency, load }: Job): Promise<() => Promise<void>> {
    return context.queues.consume<never>({ name }, concurrency, async (data) => {
      running++
      await attempt(name, async () => (await load())(context, data))
      running--
      lastJobAt = Date.now()
    })
  }

  async function repeat({ name, everyMs, load }: Sweep): Promise<void> {
    while (!context.signal.aborted) {
      await attempt(name, async () => (await load())(context))
      await sleep(everyMs, undefined, { signal: context.signal }).catch(() => {})
    }
  }

  await Promise.all([dropOrphanedJobs(context, jobs), ...jobs.map(({ eager, load }) => eager && load())])
  const stops = await Promise.all(jobs.map(consume))
  const sweeps = chosen.filter((task) => task.kind === 'sweep').map(repeat)
  context.onStop(() => Promise.all([...stops.map((stop) => stop()), ...sweeps]))
  return { idleMs: () => (running > 0 ? 0 : Date.now() - lastJobAt) }
}

/**
 * The job of a killed worker would hold up its key for most of a minute. Each worker holds a
 * shared lock, so one that can take it alone knows that no job is really running, and empties the
 * queues that say otherwise. The sweeps fill them again.
 */
async function dropOrphanedJobs(context: Context, jobs: Job[]): Promise<void> {
  const session = await context.sql.reserve()
  context.onClose(() => session.release())
  const lock = context.sql`hashtext('lanshan workers')`
  const [{ alone }] = await session`select pg_try_advisory_lock(${lock}) as alone`
  await session`select pg_advisory_lock_shared(${lock})`
  if (!alone) return
  for (const queue of jobs) {
    if ((await context.queues.counts(queue)).active > 0) await context.queues.clear(queue)
  }
  await session`select pg_advisory_unlock(${lock})`
}
