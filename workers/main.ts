// The worker process, forked by supervise.ts.
import { parseConfig } from '../lib/config/config.ts'
import { describeError } from '../lib/runtime/describe-error.ts'
import { openContext } from '../lib/runtime/open-context.ts'
import { stopRequested } from '../lib/runtime/stop-request.ts'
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

// Only a killed parent disconnects. Its successor must not find us still at work.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
if (!process.connected) process.exit(1)

const stop = stopRequested()
try {
  const context = await openContext(parseConfig(process.env))
  await Promise.race([stop, outgrown(await startWorkers(context))])
  await context.close()
  process.exit(0)
} catch (error) {
  process.send?.({ failure: describeError(error) }, () => process.exit(1))
}
