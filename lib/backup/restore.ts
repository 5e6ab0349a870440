import { pipeline } from 'node:stream/promises'
import type { TransactionSql } from 'postgres'
import { schemaVersion } from '../db/migrate.ts'
import { RELOAD_CHANNEL } from '../db/watch.ts'
import type { Context } from '../runtime/context.ts'
import { openBackupFile } from './reader.ts'
import { copiedTables, operatorTables, replacedTables } from './tables.ts'

async function refuseToOverwrite(sql: TransactionSql): Promise<void> {
  for (const name of operatorTables()) {
    if ((await sql`select from ${sql(name)} limit 1`).length > 0) {
      throw new Error(`There is data here already (${name}): add --force to replace it with the backup.`)
    }
  }
}

/** Sequences only move forward, since the index may still hold the ids of replaced pages. */
async function advanceSequences(sql: TransactionSql, table: string): Promise<void> {
  const serials = await sql`
    select attname, sequence from pg_attribute, pg_get_serial_sequence(${table}, attname) as sequence
    where attrelid = ${table}::text::regclass and attnum > 0 and not attisdropped and sequence is not null`
  for (const { attname, sequence } of serials) {
    await sql`
      select setval(${sequence}::text::regclass, greatest(nextval(${sequence}::text::regclass), max(${sql(attname)})))
      from ${sql(table)}`
  }
}

/** Replaces the data with the backup's in one transaction. The indexer then follows by itself. */
export async function restore(
  { sql, signal }: Context,
  path: string,
  { force = false, onTable = (_name: string): void => {} } = {},
): Promise<void> {
  const backup = await openBackupFile(path)
  const { tables } = backup.manifest
  await sql.begin(async (transaction) => {
    if (backup.manifest.schemaVersion > (await schemaVersion(transaction))) {
      throw new Error(`${path} needs a newer Lanshan.`)
    }
    const stranger = tables.find(({ name }) => !copiedTables().includes(name))
    if (stranger) throw new Error(`${path} holds a table that Lanshan does not back up: ${stranger.name}.`)
    if (!force) await refuseToOverwrite(transaction)

    const replaced = replacedTables()
    await transaction`lock table ${transaction(replaced)} in exclusive mode`
    // Unlike TRUNCATE, DELETE fires the triggers that take the old pages out of the index.
    for (const name of replaced.toReversed()) await transaction`delete from ${transaction(name)}`
    for (const { name, columns } of tables) {
      onTable(name)
      const copy = transaction`copy ${transaction(name)} (${transaction(columns)}) from stdin`
      await pipeline(backup.rows(), await copy.writable(), { signal })
      await advanceSequences(transaction, name)
    }
    await backup.finish()
    // The workers that held these leases belong to the instance that was backed up.
    await transaction`update hosts set lease = null, lease_until = null, queued_until = null`
    await transaction`select pg_notify(${RELOAD_CHANNEL}, '')`
    await transaction`analyze ${transaction(replaced)}`
  })
}
