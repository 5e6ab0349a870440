import { getPriority, setPriority } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Child, forkChild } from '../lib/runtime/child.ts'
import type { Context } from '../lib/runtime/context.ts'

const RESTART_DELAY_MS = 1000
/** Searches get the processor first when the two compete. */
const WORKER_NICENESS = 10

/** Keeps a process for jobs and sweeps running until the context closes. */
export function superviseWorker(context: Context): void {
  const { signal } = context
  let child: Child | undefined

  async function keepRunning(): Promise<void> {
    while (!signal.aborted) {
      child = forkChild(context, 'task-process')
      const { pid } = child.process
      if (pid && getPriority() < WORKER_NICENESS) setPriority(pid, WORKER_NICENESS)
      await child.exited
      await sleep(RESTART_DELAY_MS, undefined, { signal }).catch(() => {})
    }
  }

  const running = keepRunning()
  context.onStop(() => {
    child?.process.kill('SIGTERM')
    return running
  })
}
