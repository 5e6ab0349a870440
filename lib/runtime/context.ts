import type { Logger } from 'pino'
import type { Sql } from 'postgres'
import type { Config } from '../config/config.ts'
import type { PrismaClient } from '../db/generated/client.ts'
import type { Queues } from '../queue/queue.ts'

/** Opens something that a process needs once, such as the live index. See `Context.use`. */
export type Service<T> = (context: Context) => T | Promise<T>

/** What routes, workers and commands are given: one for each process. */
export interface Context {
  readonly config: Config
  readonly log: Logger
  readonly sql: Sql
  readonly prisma: PrismaClient
  /** The database in use, which is the private cluster unless DATABASE_URL is set. */
  readonly databaseUrl: string
  readonly queues: Queues
  /** Aborted when a graceful stop begins. */
  readonly signal: AbortSignal
  /** This context's instance of `service`, opened on first use. */
  use<T>(service: Service<T>): Promise<T>
  /** For servers and workers: finishes the work under way, before any service closes. */
  onStop(drain: () => unknown): void
  /** Steps run in reverse order of registration, before the database closes. */
  onClose(step: () => unknown): void
  close(): Promise<void>
}
