import { type ChildProcess, fork } from 'node:child_process'
import { createRequire } from 'node:module'
import type { Context } from './context.ts'
import { describeError } from './describe-error.ts'
import { openContext } from './open-context.ts'
import { stopRequested } from './stop-request.ts'

export interface Child {
  process: ChildProcess
  exited: Promise<void>
}

/** Forks `workers/NAME.ts` on this context's database, and logs its death unless it was clean. */
export function forkChild({ config, databaseUrl, log, signal }: Context, name: string): Child {
  const child = fork(createRequire(import.meta.url).resolve(`#dist/workers/${name}.js`), {
    // Settings are handed down rather than read again: Next adds the package's .env to the environment.
    env: { ...process.env, LANSHAN_PARENT_CONFIG: JSON.stringify({ ...config, databaseUrl }) },
  })
  let cause: string | undefined
  child.on('message', (message: { failure?: string }) => {
    cause = message.failure ?? cause
  })
  const exited = new Promise<void>((resolve) => {
    child.on('error', (error) => {
      cause ??= describeError(error)
    })
    child.once('close', (code, killedBy) => {
      if (code !== 0 && !signal.aborted) log.error({ name, code, killedBy, cause }, 'A child process died')
      resolve()
    })
  })
  return { process: child, exited }
}

/** The body of a forked process: runs until `work` is done or a stop is requested. */
export async function runAsChild(work: (context: Context) => Promise<unknown>): Promise<void> {
  // Only a killed parent disconnects. Its successor must not find us still at work.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
  if (!process.connected) process.exit(1)
  const stop = stopRequested()
  try {
    const context = await openContext(JSON.parse(process.env.LANSHAN_PARENT_CONFIG as string))
    await Promise.race([stop, work(context)])
    await context.close()
    process.exit(0)
  } catch (error) {
    process.send?.({ failure: describeError(error) }, () => process.exit(1))
  }
}
