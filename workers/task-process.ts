// The process that runs jobs and sweeps, forked by supervise.ts.
import { runAsChild } from '../lib/runtime/child.ts'
import { startWorkers, type Workers } from './run.ts'

/** Parsers and dictionaries never give memory back, so a worker that has used them is replaced. */
const RETIRE_AFTER_IDLE_MS = 15_000
const RETIRE_ABOVE_GROWTH_BYTES = 60e6

function outgrown(workers: Workers): Promise<void> {
  const limit = process.memoryUsage.rss() + RETIRE_ABOVE_GROWTH_BYTES
  return new Promise((resolve) => {
    setInterval(() => {
      if (workers.idleMs() > RETIRE_AFTER_IDLE_MS && process.memoryUsage.rss() > limit) resolve()
    }, RETIRE_AFTER_IDLE_MS / 3)
  })
}

await runAsChild(async (context) => {
  const workers = await startWorkers(context)
  context.log.info('Taking jobs')
  await outgrown(workers)
})
