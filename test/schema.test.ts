import type { Sql } from 'postgres'
import { expect, test } from 'vitest'
import { migrate, VERSION_TABLE } from '../lib/db/migrate.ts'
import { testContext } from './harness/context.ts'
import { schemaSql } from './harness/schema-sql.ts'

/** What Prisma can express: checks, triggers, collations and special indexes are left out. */
async function describeSchema(sql: Sql) {
  const rows = await sql`
    select format('column %s.%s %s%s%s', c.relname, attname, format_type(atttypid, atttypmod),
      case when attnotnull and attndims = 0 then ' not null' end,
      case when atthasdef or attidentity <> '' then ' with default' end) as fact
    from pg_attribute join pg_class c on c.oid = attrelid
    where relnamespace = 'public'::regnamespace and relkind = 'r' and attnum > 0 and not attisdropped
    union all
    select format('key of %s: %s', conrelid::regclass,
      regexp_replace(pg_get_constraintdef(oid), ' ON UPDATE (CASCADE|RESTRICT)| ON DELETE RESTRICT', '', 'g'))
    from pg_constraint where connamespace = 'public'::regnamespace and contype in ('p', 'f')
    union all
    select regexp_replace(pg_get_indexdef(indexrelid), ' INDEX \\S+| (INCLUDE|WITH) .*', '', 'g')
    from pg_index join pg_class c on c.oid = indrelid
    where relnamespace = 'public'::regnamespace and not indisprimary
      and indpred is null and indexprs is null`
  return rows.map(({ fact }) => fact).sort()
}

test('the migrations create what the Prisma schema describes', async () => {
  const { sql, databaseUrl } = await testContext()
  const migrated = await describeSchema(sql)
  await sql`drop schema public cascade`
  await sql.unsafe(await schemaSql(databaseUrl)).simple()
  const described = await describeSchema(sql)
  expect(described).toContain('column pages.url text not null')
  expect({
    onlyInMigrations: migrated.filter((fact) => !described.includes(fact)),
    onlyInPrisma: described.filter((fact) => !migrated.includes(fact)),
  }).toEqual({ onlyInMigrations: [], onlyInPrisma: [] })
})

test('processes that migrate an empty database at once all succeed', async () => {
  const { sql } = await testContext()
  const expected = await describeSchema(sql)
  await sql`drop schema public, migrations cascade; create schema public`.simple()
  await Promise.all([migrate(sql), migrate(sql), migrate(sql)])
  expect(await describeSchema(sql)).toEqual(expected)
})

test('a database of a newer Lanshan is refused', async () => {
  const { sql } = await testContext()
  await sql.unsafe(`insert into ${VERSION_TABLE} (version) values (9999)`)
  await expect(migrate(sql)).rejects.toThrow('newer Lanshan')
})
