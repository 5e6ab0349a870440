import { setMaxListeners } from 'node:events'
import { accessSync, constants, mkdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Sql } from 'postgres'
import type { Config } from '../config/config.ts'
import { shareCluster } from '../db/cluster/share.ts'
import { watchForFrozenSessions } from '../db/frozen-sessions.ts'
import type { PrismaClient } from '../db/generated/client.ts'
import { instanceId, migrate, VERSION_TABLE } from '../db/migrate.ts'
import { nodePostgresUrl } from '../db/node-postgres-url.ts'
import { connectSql } from '../db/sql.ts'
import type { QueueServers } from '../queue/backend.ts'
import { openQueues } from '../queue/queues.ts'
import type { Context, Service } from './context.ts'
import { describeError } from './describe-error.ts'
import { createLog } from './log.ts'

/** How long queries that are still running may delay a stop. */
const DRAIN_SECONDS = 3

function prepareDataFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 })
    accessSync(path, constants.W_OK)
  } catch (cause) {
    throw new Error(`Cannot write to the data folder (LANSHAN_DATA): ${describeError(cause)}`)
  }
}

async function checkConnection(sql: Sql, url: string): Promise<void> {
  const [{ encoding, writable }] = await sql`
    select current_setting('server_encoding') as encoding,
      to_regclass(${VERSION_TABLE}) is not null or has_database_privilege(current_database(), 'create') as writable`.catch(
    (cause) => {
      const { host } = new URL(url)
      throw new Error(`Cannot use the Postgres of DATABASE_URL at ${host}: ${describeError(cause)}`)
    },
  )
  if (!writable)
    throw new Error('The user of DATABASE_URL may not create tables: make it the owner of its database.')
  if (encoding !== 'UTF8') {
    throw new Error(`The database of DATABASE_URL is encoded in ${encoding}; it must be UTF8.`)
  }
}

async function queueServers(sql: Sql, databaseUrl: string, { redisUrl }: Config): Promise<QueueServers> {
  const redis = redisUrl ? { url: redisUrl, prefix: `lanshan-${await instanceId(sql)}` } : undefined
  return { databaseUrl: nodePostgresUrl(databaseUrl), redis }
}

/** Prisma takes longer to load than a search takes to run, and many commands never use it. */
function loadPrisma(): typeof import('../db/prisma.ts') {
  return createRequire(import.meta.url)('#dist/lib/db/prisma.js')
}

/** Starts or joins the database, migrates it, and connects. */
export async function openContext(config: Config): Promise<Context> {
  const log = createLog(config.logLevel ?? 'warn')
  const stopping = new AbortController()
  setMaxListeners(0, stopping.signal)
  const drains: (() => unknown)[] = []
  const steps: (() => unknown)[] = []
  const services = new Map<Service<unknown>, Promise<unknown>>()
  let closing: Promise<void> | undefined

  async function close(): Promise<void> {
    stopping.abort()
    await Promise.all(drains.map(attempt))
    await Promise.allSettled(services.values())
    for (let step = steps.pop(); step; step = steps.pop()) await attempt(step)
  }

  async function attempt(step: () => unknown): Promise<void> {
    try {
      await step()
    } catch (err) {
      log.warn({ err }, 'A part did not stop cleanly')
    }
  }

  async function startPrivateCluster(): Promise<string> {
    const share = await shareCluster(config, (err) => log.error({ err }, 'Restarting Postgres'))
    steps.push(share.release)
    return share.url
  }

  prepareDataFolder(config.dataDir)
  const databaseUrl = config.databaseUrl ?? (await startPrivateCluster())
  const sql = connectSql(databaseUrl)
  let prisma: PrismaClient | undefined
  const queues = openQueues(
    () => queueServers(sql, databaseUrl, config),
    (err) => log.warn({ err }, 'The queue is unavailable'),
  )
  steps.push(
    () => sql.end({ timeout: DRAIN_SECONDS }),
    () => prisma?.$disconnect(),
    () => queues.close(),
    watchForFrozenSessions(databaseUrl, () => log.warn('Ended the transaction of a frozen process')),
  )
  try {
    if (config.databaseUrl) await checkConnection(sql, databaseUrl)
    await migrate(sql)
  } catch (error) {
    await close()
    throw error
  }

  const context: Context = {
    ...{ config, log, sql, databaseUrl, queues },
    get prisma(): PrismaClient {
      prisma ??= loadPrisma().connectPrisma(databaseUrl)
      return prisma
    },
    signal: stopping.signal,
    use<T>(service: Service<T>): Promise<T> {
      if (!services.has(service)) {
        const opening = (async () => service(context))()
        services.set(service, opening)
        opening.catch(() => services.delete(service))
      }
      return services.get(service) as Promise<T>
    },
    onStop: (drain) => void drains.push(drain),
    onClose: (step) => void steps.push(step),
    close: () => (closing ??= close()),
  }
  return context
}
