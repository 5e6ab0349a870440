import { type ChildProcess, fork } from 'node:child_process'
import { createRequire } from 'node:module'
import { setPriority } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '../lib/runtime/context.ts'

const RESTART_DELAY_MS = 1000
/** Searches get the processor first when the two compete. */
const WORKER_NICENESS = 10

/** Keeps a worker process running until the context closes. */
export function superviseWorker({ log, signal, databaseUrl, onStop }: Context): void {
  let child: ChildProcess

  function runOnce(): Promise<void> {
    child = fork(createRequire(import.meta.url).resolve('#dist/workers/main.js'), {
      env: { ...process.env, DATABASE_URL: databaseUrl },
    })
    let cause: string | undefined
    child.on('message', (message: { failure?: string }) => {
      cause = message.failure ?? cause
    })
    child.once('spawn', () => {
      try {
        setPriority(child.pid as number, WORKER_NICENESS)
      } catch {
        // We run at a lower priority than that already.
      }
    })
    return new Promise((resolve) => {
      child.on('error', (err) => resolve(log.error({ err }, 'The worker could not run')))
      child.once('exit', (code, killedBy) => {
        if (code !== 0 && !signal.aborted) log.error({ code, killedBy, cause }, 'The worker died')
        resolve()
      })
    })
  }

  async function keepRunning(): Promise<void> {
    while (!signal.aborted) {
      await runOnce()
      await sleep(RESTART_DELAY_MS, undefined, { signal }).catch(() => {})
    }
  }

  const running = keepRunning()
  onStop(() => {
    child.kill('SIGTERM')
    return running
  })
}
