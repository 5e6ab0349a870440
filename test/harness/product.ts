import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Environment } from '../../lib/config/config.ts'
import { packageRoot } from '../../lib/config/package-root.ts'
import { readSecret } from '../../lib/config/secret.ts'
import { onCleanUp } from './cleanup.ts'
import { completeEnvironment } from './database.ts'
import { until } from './wait.ts'

export interface CliResult {
  code: number | null
  stdout: string
  stderr: string
}

export interface CliProcess {
  child: ChildProcess
  finished: Promise<CliResult>
  /** Everything printed so far. */
  output(): string
  /** A graceful stop. */
  stop(): Promise<CliResult>
  /** `kill -9`. */
  kill(): Promise<CliResult>
}

export interface Product extends CliProcess {
  /** Without a final slash. Empty for a worker. */
  url: string
  token: string
  env: Environment
  /** A request as the admin. A string body is sent as JSON Lines, any other as JSON. */
  api(method: string, path: string, body?: unknown): Promise<Response>
  untilIdle(): Promise<{ documents: number }>
}

export const CLI = join(packageRoot, 'dist/lib/cli/main.js')
/** The developer's own settings must never send a test to their data. */
const OWN_SETTING = /^(LANSHAN_(?!NEXT_DIR|PAGES)|DATABASE_URL|REDIS_URL|HOST$|NODE_ENV|npm_)/

export function spawnProgram(command: string[], env: Environment, cwd = tmpdir()): CliProcess {
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_SETTING.test(name))
  const child = spawn(command[0], command.slice(1), {
    cwd,
    env: {
      ...Object.fromEntries(inherited),
      PORT: '0',
      LANSHAN_LOG_LEVEL: 'warn',
      ...env,
    } as unknown as NodeJS.ProcessEnv,
  })
  const printed = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      printed[name] += text
    })
  }
  const finished = once(child, 'close').then(([code]) => ({ code, ...printed }))
  function end(signal: NodeJS.Signals): Promise<CliResult> {
    child.kill(signal)
    return finished
  }
  onCleanUp(() => end('SIGTERM'))
  return {
    child,
    finished,
    output: () => printed.stdout + printed.stderr,
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
  }
}

export function spawnCli(args: string[], env: Environment = {}): CliProcess {
  return spawnProgram([process.execPath, CLI, ...args], env)
}

export function runCli(args: string[], env: Environment = {}): Promise<CliResult> {
  return spawnCli(args, env).finished
}

/** Waits until a started process says that it is running. */
export async function whenRunning(
  running: CliProcess,
  env: Environment,
  timeoutMs?: number,
): Promise<Product> {
  const [, url = ''] = await until(
    () => {
      if (running.child.exitCode !== null) throw new Error(`It did not start: ${running.output()}`)
      return /is running(?: at (\S+)\n|\.)/.exec(running.output())
    },
    'Lanshan to start',
    timeoutMs,
  )
  const token = env.LANSHAN_ADMIN_TOKEN ?? readSecret(env.LANSHAN_DATA as string, 'admin-token')
  function api(method: string, path: string, body?: unknown): Promise<Response> {
    const lines = typeof body === 'string'
    const headers = new Headers({ authorization: `Bearer ${token}` })
    if (body !== undefined) headers.set('content-type', `application/${lines ? 'x-ndjson' : 'json'}`)
    return fetch(url + path, { method, headers, body: lines ? body : JSON.stringify(body) })
  }
  function untilIdle(): Promise<{ documents: number }> {
    return until(async () => {
      const status = await (await api('GET', '/api/v1/status')).json()
      return status.idle ? status : undefined
    }, 'all work to be done').catch((error) => {
      throw new Error(`${error.message}\n${running.output()}`)
    })
  }
  return { ...running, url, token, env, api, untilIdle }
}

/** Runs `lanshan start`, or another serving command, as a process on a free port. */
export async function startProduct({
  args = ['start'],
  env: given = {} as Environment,
  pages = false,
} = {}): Promise<Product> {
  const env = await completeEnvironment(given)
  return whenRunning(spawnCli(args, pages ? env : { LANSHAN_PAGES: 'off', ...env }), env)
}
