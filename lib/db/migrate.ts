import { join } from 'node:path'
import Postgrator from 'postgrator'
import type { Sql, TransactionSql } from 'postgres'
import { packageRoot } from '../config/package-root.ts'

/** Kept out of `public`, which holds exactly the tables of the Prisma schema. */
export const VERSION_TABLE = 'migrations.versions'

export const MIGRATIONS_FOLDER = join(packageRoot, 'prisma', 'migrations')

/** Applies the missing migrations, all or none, one process at a time. */
export async function migrate(sql: Sql): Promise<void> {
  const folder = MIGRATIONS_FOLDER.replace(/[\\*?[\]{}()!+@]/g, '\\$&')
  await sql.begin(async (transaction) => {
    await transaction`select pg_advisory_xact_lock(hashtext('lanshan migrations'))`
    const postgrator = new Postgrator({
      driver: 'pg',
      migrationPattern: `${folder}/*.sql`,
      schemaTable: VERSION_TABLE,
      newline: 'LF',
      execQuery: async (query) => ({ rows: await transaction.unsafe(query).simple() }),
      execSqlScript: async (script) => void (await transaction.unsafe(script).simple()),
    })
    if ((await postgrator.getDatabaseVersion()) > Math.max(0, await postgrator.getMaxVersion())) {
      throw new Error('The database was written by a newer Lanshan: upgrade this one.')
    }
    await postgrator.migrate()
  })
}

/** The number of the last migration applied. */
export async function schemaVersion(sql: TransactionSql): Promise<number> {
  const [{ version }] = await sql`select max(version) as version from ${sql(VERSION_TABLE)}`
  return version
}

/** Tells this database from those of other instances: the millisecond of its first migration. */
export async function instanceId(sql: Sql): Promise<string> {
  const [{ first }] = await sql<{ first: Date }[]>`select min(run_at) as first from ${sql(VERSION_TABLE)}`
  return first.getTime().toString(36)
}
