import { once } from 'node:events'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Config } from '../../config/config.ts'
import { readSecret } from '../../config/secret.ts'
import { findBinaries } from './binaries.ts'
import { freePort } from './free-port.ts'
import { clusterName, readPostmaster } from './postmaster.ts'
import { spawnProgram } from './program.ts'

export type ClusterConfig = Pick<Config, 'dataDir' | 'postgresBin'>

const POLL_MS = 15
/** The backends of a killed server take a moment to notice, and block a new one until they do. */
const LAUNCH_ATTEMPTS = 8
const RELAUNCH_MS = 250
const SETTINGS = [
  'listen_addresses=127.0.0.1',
  'unix_socket_directories=',
  'max_connections=200',
  // Compiling costs more than any of our queries takes.
  'jit=off',
  // Statements hold page text and password hashes.
  'log_min_error_statement=panic',
  'log_checkpoints=off',
]

export function clusterFolder(dataDir: string): string {
  return join(dataDir, 'postgres')
}

/** The private Postgres cluster in a data folder. Any number of processes may call at once. */
export class Cluster {
  readonly folder: string
  private readonly log: string
  private readonly password: string

  constructor(private readonly config: ClusterConfig) {
    this.folder = clusterFolder(config.dataDir)
    this.log = join(config.dataDir, 'postgres.log')
    this.password = readSecret(config.dataDir, 'postgres-password')
  }

  /** Creates and starts the server unless it runs already, and returns its address. */
  async start(): Promise<string> {
    if (!fs.existsSync(join(this.folder, 'PG_VERSION'))) await this.create()
    for (let launches = 0; ; ) {
      const server = readPostmaster(this.folder)
      if (server?.ours && server.ready) {
        return `postgres://lanshan:${this.password}@127.0.0.1:${server.port}/postgres?sslmode=disable`
      }
      if (server?.ours) await sleep(POLL_MS)
      else if (launches++ === LAUNCH_ATTEMPTS) throw this.failure('did not start')
      else {
        if (server) fs.rmSync(join(this.folder, 'postmaster.pid'), { force: true })
        await this.launch()
      }
    }
  }

  get ready(): boolean {
    return readPostmaster(this.folder)?.ready ?? false
  }

  /** A fast shutdown: open transactions are rolled back, and the next start needs no recovery. */
  async stop(): Promise<void> {
    const server = readPostmaster(this.folder)
    if (!server?.ours) return
    process.kill(server.pid, 'SIGINT')
    while (readPostmaster(this.folder)?.pid === server.pid) await sleep(POLL_MS)
  }

  /** Built aside and renamed, so that a crash or a second process never sees half a cluster. */
  private async create(): Promise<void> {
    const binaries = findBinaries(this.config.postgresBin)
    const draft = fs.mkdtempSync(`${this.folder}-new-`)
    try {
      fs.writeFileSync(join(draft, 'password'), this.password)
      const args = (folder: string): string[] => [
        ...['-D', `${folder}/cluster`, `--pwfile=${folder}/password`, '--username=lanshan'],
        ...['--auth=scram-sha-256', '--encoding=UTF8', '--locale=C'],
      ]
      const [code] = await once(spawnProgram(binaries, 'initdb', draft, args, this.log), 'exit')
      if (code !== 0) throw this.failure('could not create its files')
      fs.renameSync(join(draft, 'cluster'), this.folder)
    } catch (error) {
      if (!fs.existsSync(join(this.folder, 'PG_VERSION'))) throw error
    } finally {
      fs.rmSync(draft, { recursive: true, force: true })
    }
  }

  /** Returns once a server holds the cluster's lock file, or ours has given up. */
  private async launch(): Promise<void> {
    const major = Number(fs.readFileSync(join(this.folder, 'PG_VERSION'), 'utf8'))
    const binaries = findBinaries(this.config.postgresBin, major)
    const settings = [...SETTINGS, `port=${await this.port()}`]
    settings.push(`cluster_name=${clusterName(this.folder)}`)
    const args = (folder: string): string[] => ['-D', folder, ...settings.map((s) => `--${s}`)]
    const child = spawnProgram(binaries, 'postgres', this.folder, args, this.log)
    await once(child, 'spawn')
    child.unref()
    while (!readPostmaster(this.folder)?.ours) {
      if (child.exitCode !== null || child.signalCode) return sleep(RELAUNCH_MS)
      await sleep(POLL_MS)
    }
  }

  /** The last port if it is free, so that running processes find a restarted server. */
  private async port(): Promise<number> {
    const path = join(this.folder, 'postmaster.opts')
    const last = fs.existsSync(path) && /--port=(\d+)/.exec(fs.readFileSync(path, 'utf8'))?.[1]
    return freePort(Number(last || 0))
  }

  private failure(what: string): Error {
    const lines = fs.readFileSync(this.log, 'utf8').trim().split('\n')
    const cause = lines.find((line) => /FATAL|PANIC|error:/.test(line)) ?? lines.at(-1)
    return new Error(
      `Postgres ${what}: ${cause?.replace(/^.*(FATAL|PANIC|error):\s*/, '')} (see ${this.log})`,
    )
  }
}
