import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { gunzip, gunzipSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { backUp } from '../lib/backup/backup.ts'
import { verifyBackupFile } from '../lib/backup/reader.ts'
import { restore } from '../lib/backup/restore.ts'
import { copiedTables, ownTables } from '../lib/backup/tables.ts'
import { indexPending } from '../lib/pipeline/indexer.ts'
import { liveIndex } from '../lib/pipeline/live-searcher.ts'
import { savePages } from '../lib/pipeline/pages.ts'
import type { Context } from '../lib/runtime/context.ts'
import { testContext } from './harness/context.ts'
import { tempFolder } from './harness/folder.ts'
import { runCli } from './harness/product.ts'

const page = (name: string, text: string) =>
  ({ url: `https://example.org/${name}`, title: name, text, origin: 'import' }) as const

async function filled(pages = [page('a', '北京大学\t图书馆\n\\.\n\\N'), page('b', 'firewall')]) {
  const context = await testContext()
  const { sql, prisma } = context
  await savePages(sql, pages)
  await sql`insert into seeds (url, include, paused) values ('https://example.org/', '{"a,b"}', true)`
  await sql`insert into settings values ('name', '"阑珊"')`
  await sql`insert into cookie_secrets values (1, 'signs-cookies')`
  await prisma.admin.create({
    data: {
      ...{ id: 'me', name: 'me', email: 'me@example.org' },
      adminCredentials: { create: { id: 'c', accountId: 'me', providerId: 'credential', password: 'hash' } },
    },
  })
  const file = join(tempFolder(), '备份 1.gz')
  await backUp(context, file)
  return { context, file }
}

async function contents({ sql }: Context) {
  const rows = copiedTables().map((name) => sql`select t::text from ${sql(name)} t order by 1`.values())
  return (await Promise.all(rows)).flat(2)
}

async function found(context: Context, query: string) {
  await indexPending(context)
  const live = await context.use(liveIndex)
  await live.sync()
  return live.searcher.top(query, { limit: 10 }).hits.map(({ doc }) => live.searcher.document(doc).title)
}

test('every table is known to the backup', async () => {
  const { sql } = await testContext()
  const tables = await sql`select tablename from pg_tables where schemaname = 'public'`.values()
  expect(ownTables().sort()).toEqual(tables.flat().sort())
})

test('a restore has the same rows, finds the pages and takes new ones', async () => {
  const large = Array.from({ length: 6 }, (_, n) => page(`large${n}`, `${'很长的页面。'.repeat(20_000)}${n}`))
  const { context, file } = await filled([page('a', '北京大学\t图书馆\n\\.\n\\N'), ...large])
  const target = await testContext()
  await restore(target, file)
  expect(await contents(target)).toEqual(await contents(context))
  expect(await found(target, '图书馆')).toEqual(['a'])
  await savePages(target.sql, [page('c', 'newcomer')])
  await target.sql`insert into seeds (url, paused) values ('https://example.com/', true)`
  expect(await found(target, 'newcomer')).toEqual(['c'])
  expect(statSync(file).mode & 0o077).toBe(0)
  expect(gunzipSync(readFileSync(file)).includes('signs-cookies')).toBe(false)
})

test('data is replaced only by force, and then leaves the index too', async () => {
  const { file } = await filled()
  const target = await testContext()
  await savePages(target.sql, [page('x', 'obsolete'), page('y', 'obsolete'), page('z', 'obsolete')])
  await target.sql`create table other_program as select 1 as kept`
  await expect(restore(target, file)).rejects.toThrow('add --force')
  expect(await found(target, 'obsolete')).toHaveLength(3)
  await restore(target, file, { force: true })
  expect(await found(target, 'obsolete')).toEqual([])
  expect(await found(target, 'firewall')).toEqual(['b'])
  expect(await target.sql`select from other_program`).toHaveLength(1)
})

test('a restore that fails half-way changes nothing', async () => {
  const { context, file } = await filled()
  const text = gunzipSync(readFileSync(file)).toString('latin1')
  writeFileSync(file, gzipSync(Buffer.from(text.replace('credential\thash', 'credential_hash'), 'latin1')))
  await savePages(context.sql, [page('later', 'kept')])
  const before = await contents(context)
  await expect(restore(context, file, { force: true })).rejects.toThrow()
  expect(await contents(context)).toEqual(before)
})

test('a flipped bit or a missing end is noticed', async () => {
  const { file } = await filled()
  const sound = readFileSync(file)
  const damaged = `${file}.damaged`
  const place = fc.nat(sound.length - 1)
  const check = fc.asyncProperty(place, fc.boolean(), async (at, cut) => {
    const bytes = Buffer.from(cut ? sound.subarray(0, at) : sound)
    if (!cut) bytes[at] ^= 0xff
    // Some of gzip's bits, such as its time stamp, have no effect on the content.
    fc.pre(!(await promisify(gunzip)(bytes).catch(() => undefined))?.equals(gunzipSync(sound)))
    writeFileSync(damaged, bytes)
    await expect(verifyBackupFile(damaged)).rejects.toThrow('is damaged or is not a Lanshan backup')
  })
  await fc.assert(check, { seed: 7, numRuns: 100 })
})

test.each([
  ['restore', 'notes.txt', /is not a Lanshan backup/],
  ['restore', 'missing', /Cannot read .*no such file/],
  ['backup', 'notes.txt', /nothing to back up/],
])('%s %s is refused before any data is made', async (command, name, cause) => {
  const folder = tempFolder()
  writeFileSync(join(folder, 'notes.txt'), 'notes')
  const { code, stderr } = await runCli([command, join(folder, name)], { LANSHAN_DATA: join(folder, 'data') })
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(cause) })
  expect(existsSync(join(folder, 'data'))).toBe(false)
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('notes')
})
