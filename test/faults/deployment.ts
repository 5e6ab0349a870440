import { randomBytes } from 'node:crypto'
import type { Sql } from 'postgres'
import { Cluster } from '../../lib/db/cluster/cluster.ts'
import { connectSql } from '../../lib/db/sql.ts'
import type { Fault } from '../../lib/pipeline/faults.ts'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'
import { CLI, type Product, spawnProgram, whenRunning } from '../harness/product.ts'
import { startRedis, type TestRedis } from '../harness/redis.ts'
import { startS3, type TestS3 } from '../harness/s3.ts'

export type Role = 'web' | 'worker'

/** Lanshan as several machines run it: each process has a folder of its own, and they share three servers. */
export interface Deployment {
  postgres: Cluster
  redis: TestRedis
  s3: TestS3
  sql: Sql
  /** The settings that every process has. */
  env: Record<string, string>
  /** The processes that should be answering and working. A test takes out those that it ends. */
  nodes: Record<Role, Product[]>
  /** Starts one more process. `enter` is put before its command. */
  add(role: Role, folder?: string, enter?: string[]): Promise<Product>
}

/** Starts Postgres, Redis and S3, and this many web and worker processes. */
export async function deploy(webs: number, workers: number): Promise<Deployment> {
  const postgres = new Cluster({ dataDir: tempFolder(), postgresBin: undefined })
  onCleanUp(() => postgres.stop())
  const [databaseUrl, redis, s3] = await Promise.all([postgres.start(), startRedis(), startS3()])
  const sql = connectSql(databaseUrl)
  onCleanUp(() => sql.end({ timeout: 0 }))
  const env = {
    ...s3.env,
    DATABASE_URL: databaseUrl,
    REDIS_URL: redis.url,
    LANSHAN_ADMIN_TOKEN: randomBytes(16).toString('hex'),
    LANSHAN_RATE_LIMIT: '0',
    LANSHAN_WEB_PROCESSES: '1',
    LANSHAN_PAGES: 'off',
  }
  const nodes: Deployment['nodes'] = { web: [], worker: [] }

  async function add(role: Role, folder = tempFolder(), enter: string[] = []): Promise<Product> {
    const own = { ...env, LANSHAN_DATA: folder }
    const node = await whenRunning(spawnProgram([...enter, process.execPath, CLI, role], own), own)
    nodes[role].push(node)
    return node
  }

  const roles = [...Array<Role>(webs).fill('web'), ...Array<Role>(workers).fill('worker')]
  await Promise.all(roles.map((role) => add(role)))
  return { postgres, redis, s3, sql, env, nodes, add }
}

/** The codes of the faults that a web process reports. */
export async function faultCodes(web: Product): Promise<Set<string>> {
  const { faults } = await (await web.api('GET', '/api/v1/status')).json()
  return new Set(faults.map(({ code }: Fault) => code))
}
