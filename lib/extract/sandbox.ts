import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { setTimeout as sleep } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import { UnreadableError, type UnreadableReason } from './documents/unreadable.ts'
import type { Page, Resource } from './page.ts'

export interface SandboxLimits {
  /** For one document. A 3,000-page PDF takes about half of it. */
  seconds: number
  /** Resident memory of one process. */
  megabytes: number
  /** Two, so that one slow file does not hold up all the others. */
  processes: number
}

export type Reply = { page: Page } | { reason?: UnreadableReason; message: string }

const LIMITS: SandboxLimits = { seconds: 60, megabytes: 1024, processes: 2 }
const IDLE_MS = 10_000

/**
 * Reads documents in child processes. Threads would not do: their memory limit leaves out buffers, which is
 * where a zip bomb goes, and a parser that crashes one can take the whole process with it.
 */
export class Sandbox {
  private readonly limits: SandboxLimits
  private readonly idle = new Map<ChildProcess, NodeJS.Timeout>()
  private readonly limit: LimitFunction

  constructor(limits: Partial<SandboxLimits> = {}) {
    this.limits = { ...LIMITS, ...limits }
    this.limit = pLimit(this.limits.processes)
  }

  read({ bytes, url, contentType }: Resource): Promise<Page> {
    return this.limit(async () => {
      const child = this.take()
      const reply = await this.ask(child, { bytes, url, contentType })
      this.idle.set(child, setTimeout(() => this.retire(child), IDLE_MS).unref())
      if ('page' in reply) return reply.page
      throw reply.reason ? new UnreadableError(reply.reason, reply.message) : new Error(reply.message)
    })
  }

  private take(): ChildProcess {
    for (const [child, timer] of this.idle) {
      clearTimeout(timer)
      this.idle.delete(child)
      return child
    }
    const { megabytes } = this.limits
    const program = createRequire(import.meta.url).resolve('#dist/lib/extract/sandbox-process.js')
    const child = fork(program, [String(megabytes)], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      execArgv: [`--max-old-space-size=${megabytes}`],
      // It parses strangers' files, so it is told none of our secrets.
      env: { NODE_ENV: 'production' },
    })
    // While it works, the timer in `ask` keeps this process alive.
    child.unref()
    child.channel?.unref()
    return child.on('exit', () => this.idle.delete(child))
  }

  private retire(child: ChildProcess): void {
    this.idle.delete(child)
    child.kill('SIGKILL')
  }

  private async ask(child: ChildProcess, resource: Resource): Promise<Reply> {
    const { seconds, megabytes } = this.limits
    const done = new AbortController()
    const { signal } = done
    // If it cannot be sent the process has died, and its exit says how.
    child.send(resource, () => {})
    try {
      return await Promise.race([
        once(child, 'message', { signal }).then(([reply]) => reply),
        once(child, 'exit', { signal }).then(([code, killer]) => {
          throw killer === 'SIGKILL' || killer === 'SIGABRT'
            ? new UnreadableError('too-large', `Reading the file took more than ${megabytes} MB of memory.`)
            : new Error(`The process that reads documents stopped (${killer ?? `exit code ${code}`}).`)
        }),
        sleep(seconds * 1000, undefined, { signal }).then(() => {
          child.kill('SIGKILL')
          throw new UnreadableError('timeout', `Reading the file took more than ${seconds} s.`)
        }),
      ])
    } finally {
      done.abort()
    }
  }
}
