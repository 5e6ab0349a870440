import { randomBytes } from 'node:crypto'
import type { Sql } from 'postgres'
import type { Environment } from '../../lib/config/config.ts'
import { Cluster } from '../../lib/db/cluster/cluster.ts'
import { migrate } from '../../lib/db/migrate.ts'
import { connectSql } from '../../lib/db/sql.ts'
import { onCleanUp } from './cleanup.ts'
import { tempFolder } from './folder.ts'

export interface TestEnvironment extends Record<string, string> {
  LANSHAN_DATA: string
  DATABASE_URL: string
  LANSHAN_ADMIN_TOKEN: string
}

async function connected<T>(url: string, work: (sql: Sql) => Promise<T>): Promise<T> {
  const sql = connectSql(url)
  return work(sql).finally(() => sql.end())
}

/** A new database in the run's shared Postgres, copied from one that is migrated once. */
export async function testDatabase(): Promise<string> {
  const dataDir = process.env.LANSHAN_TEST_CLUSTER
  if (!dataDir) throw new Error('The test run has no global setup.')
  const server = await new Cluster({ dataDir, postgresBin: undefined }).start()
  const urlOf = (database: string): string => new URL(database, server).href
  const name = `test_${randomBytes(6).toString('hex')}`
  await connected(server, async (pool) => {
    const sql = await pool.reserve()
    try {
      await sql`select pg_advisory_lock(1)`
      if ((await sql`select from pg_database where datname = 'migrated'`).length === 0) {
        // No test cuts the power.
        await sql`alter system set fsync = off`
        await sql`select pg_reload_conf()`
        await sql`drop database if exists draft`
        await sql`create database draft`
        await connected(urlOf('draft'), migrate)
        await sql`alter database draft rename to migrated`
      }
      await sql`create database ${sql.unsafe(name)} template migrated`
    } finally {
      sql.release()
    }
  })
  onCleanUp(() => connected(server, (sql) => sql.unsafe(`drop database ${name} with (force)`)))
  return urlOf(name)
}

/** Settings for a fresh instance, to share between contexts and processes. */
export async function testEnvironment(): Promise<TestEnvironment> {
  return {
    LANSHAN_DATA: tempFolder(),
    DATABASE_URL: await testDatabase(),
    LANSHAN_ADMIN_TOKEN: randomBytes(16).toString('hex'),
  }
}

/** Settings that name neither a data folder nor a database get a fresh instance. */
export async function completeEnvironment(env: Environment): Promise<Environment> {
  if (env.LANSHAN_DATA) return env
  if (env.DATABASE_URL) return { ...env, LANSHAN_DATA: tempFolder() }
  return { ...(await testEnvironment()), ...env }
}
