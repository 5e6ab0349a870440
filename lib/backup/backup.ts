import { schemaVersion } from '../db/migrate.ts'
import type { Context } from '../runtime/context.ts'
import type { Table } from './format.ts'
import { copiedTables } from './tables.ts'
import { writeBackupFile } from './writer.ts'

/** Copies all that cannot be rebuilt, as of one moment, while everything else goes on. */
export async function backUp(
  { sql, signal }: Context,
  path: string,
  onTable: (name: string) => void = () => {},
): Promise<{ pages: number; seeds: number }> {
  return sql.begin('isolation level repeatable read read only', async (snapshot) => {
    const tables = await snapshot<Table[]>`
      select name, array(
        select attname::text from pg_attribute
        where attrelid = name::regclass and attnum > 0 and not attisdropped and attgenerated = ''
        order by attnum) as columns
      from unnest(${copiedTables()}::text[]) as name`
    const manifest = {
      schemaVersion: await schemaVersion(snapshot),
      createdAt: new Date().toISOString(),
      tables,
    }
    function rowsOf({ name, columns }: Table): Promise<AsyncIterable<Buffer>> {
      onTable(name)
      return snapshot`copy ${snapshot(name)} (${snapshot(columns)}) to stdout`.readable()
    }
    await writeBackupFile(path, manifest, rowsOf, signal)
    const [{ pages, seeds }] = await snapshot`
      select (select count(*) from pages) as pages, (select count(*) from seeds where not removed) as seeds`
    return { pages, seeds }
  })
}
