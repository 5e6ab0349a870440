import {
  createPostgresBackend,
  createRedisBackend,
  type Queue,
  runMigrations,
  type Worker,
  type WorkerOptions,
  withBackend,
} from 'bullmq'
import { Redis } from 'ioredis'
import pg from 'pg'

export interface QueueServers {
  databaseUrl: string
  /** The prefix keeps apart the queues of instances that share a Redis. */
  redis?: { url: string; prefix: string }
}

type WorkerSettings = Pick<WorkerOptions, 'concurrency' | 'stalledInterval' | 'drainDelay'>
export type BackendQueue = Pick<Queue, 'add' | 'getJobCounts' | 'obliterate' | 'close'>
export type BackendWorker = Pick<Worker, 'close'>

/** BullMQ on one of its two stores. */
export interface Backend {
  queue(name: string): BackendQueue
  worker(
    name: string,
    handle: (job: { data: unknown }) => Promise<void>,
    settings: WorkerSettings,
  ): BackendWorker
  close(): Promise<void>
}

type OnError = (error: Error) => void

const CONNECT_TIMEOUT_MS = 5000
/** Each worker keeps one to listen on; the others are shared, and closed when idle. */
const MAX_CONNECTIONS = 12

export function openBackend(servers: QueueServers, onError: OnError): Promise<Backend> {
  return servers.redis
    ? openRedis(servers.redis.url, servers.redis.prefix, onError)
    : openPostgres(servers.databaseUrl, onError)
}

async function openPostgres(connectionString: string, onError: OnError): Promise<Backend> {
  const { Queue, Worker } = withBackend(createPostgresBackend)
  const server = { connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true }
  const client = new pg.Client(server).on('error', onError)
  await client.connect()
  await runMigrations(client).finally(() => client.end())
  // Left to itself, BullMQ opens a pool for each queue and worker, and each connection is a process.
  const connection = new pg.Pool({ ...server, max: MAX_CONNECTIONS, options: '-c search_path=bullmq' })
  connection.setMaxListeners(0).on('error', () => {})
  return {
    queue: (name) => new Queue(name, { connection }).on('error', onError),
    worker: (name, handle, settings) =>
      new Worker(name, handle, { ...settings, connection }).on('error', onError),
    close: () => connection.end(),
  }
}

async function openRedis(url: string, prefix: string, onError: OnError): Promise<Backend> {
  const { Queue, Worker } = withBackend(createRedisBackend)
  // Producers fail at once while Redis is away, where workers wait for it to return.
  const producer = new Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    connectTimeout: CONNECT_TIMEOUT_MS,
  })
  try {
    await new Promise((resolve, reject) => {
      setTimeout(reject, 2 * CONNECT_TIMEOUT_MS, new Error('it does not answer')).unref()
      producer.once('error', reject).connect().then(resolve, reject)
    })
  } catch (cause) {
    producer.on('error', () => {}).disconnect()
    const reason = (cause as NodeJS.ErrnoException).message || (cause as NodeJS.ErrnoException).code
    throw new Error(`Cannot use the Redis of REDIS_URL at ${new URL(url).host}: ${reason}`, { cause })
  }
  producer.on('error', onError)
  return {
    queue: (name) => new Queue(name, { connection: producer, prefix }).on('error', onError),
    worker: (name, handle, settings) =>
      new Worker(name, handle, { ...settings, connection: { url }, prefix }).on('error', onError),
    close: async () => producer.disconnect(),
  }
}
