import { execFileSync } from 'node:child_process'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { parseConfig } from '../lib/config/config.ts'
import { embeddedFolder } from '../lib/db/cluster/binaries.ts'
import { Cluster } from '../lib/db/cluster/cluster.ts'
import { freePort } from '../lib/db/cluster/free-port.ts'
import { readPostmaster } from '../lib/db/cluster/postmaster.ts'
import { onCleanUp } from './harness/cleanup.ts'
import { testContext, testEnvironment } from './harness/context.ts'
import { tempFolder } from './harness/folder.ts'
import { runCli, startProduct } from './harness/product.ts'
import { serveSite } from './harness/site.ts'
import { until } from './harness/wait.ts'

/** The parent folder is private, so under root Postgres cannot reach the data by its path. */
function privateData(settings = {}) {
  const env = { LANSHAN_DATA: join(tempFolder(), "阑珊's [data] 100%"), ...settings }
  onCleanUp(() => new Cluster(parseConfig(env)).stop())
  return env
}

const serverOf = (env: { LANSHAN_DATA: string }) => readPostmaster(join(env.LANSHAN_DATA, 'postgres'))

describe('the private Postgres', () => {
  let env: { LANSHAN_DATA: string }
  beforeAll(() => {
    env = privateData()
  })

  test('is created once by users who arrive together, and stopped by the last to leave', async () => {
    const [first, second, third] = await Promise.all([1, 2, 3].map(() => testContext(env)))
    await first.sql`create table marks as select 7 as mark`
    await first.close()
    expect(await second.sql`select mark from marks`).toEqual([{ mark: 7 }])
    await Promise.all([second.close(), third.close()])
    expect(serverOf(env)).toBeUndefined()
    expect(statSync(join(env.LANSHAN_DATA, 'postgres-password')).mode & 0o077).toBe(0)
  })

  test('serves a user who arrives while the last one leaves', async () => {
    let context = await testContext(env)
    for (let round = 0; round < 4; round++) {
      ;[context] = await Promise.all([testContext(env), context.close()])
      expect(await context.sql`select 1 as one`).toEqual([{ one: 1 }])
    }
  })

  test('outlives a start that stops while a command runs', async () => {
    const product = await startProduct({ env })
    const { sql } = await testContext(env)
    expect((await product.stop()).code).toBe(0)
    expect(await sql`select 1 as one`).toEqual([{ one: 1 }])
  })

  test('is taken over after a kill -9, and stopped with everything else by Ctrl-C', async () => {
    await (await startProduct({ env })).kill()
    const left = serverOf(env)
    const product = await startProduct({ env })
    expect(serverOf(env)).toEqual(left)
    product.child.kill('SIGINT')
    expect(await product.finished).toMatchObject({ code: 0, stderr: '' })
    expect(serverOf(env)).toBeUndefined()
  })

  test('is started again when it is killed under a running process', async () => {
    const { sql } = await testContext(env)
    const killed = serverOf(env)?.pid as number
    process.kill(killed, 'SIGKILL')
    await until(() => serverOf(env)?.ready && serverOf(env)?.pid !== killed)
    await until(() => sql`select 1`.catch(() => false))
  })

  test('starts although its lock file names a process that now is something else', async () => {
    const lines = [process.pid, '', '', 1, '', '', '', 'ready']
    writeFileSync(join(env.LANSHAN_DATA, 'postgres/postmaster.pid'), lines.join('\n'))
    const { sql } = await testContext(env)
    expect(await sql`select 1 as one`).toEqual([{ one: 1 }])
  })

  test('starts from a copy of its folder, which belongs to whoever copied it', async () => {
    const copy = privateData()
    execFileSync('cp', ['-R', env.LANSHAN_DATA, copy.LANSHAN_DATA])
    expect(await (await testContext(copy)).sql`select mark from marks`).toEqual([{ mark: 7 }])
  })

  test('is opened only by its own major version', async () => {
    const path = join(env.LANSHAN_DATA, 'postgres/PG_VERSION')
    const version = readFileSync(path)
    onCleanUp(() => writeFileSync(path, version))
    writeFileSync(path, '99\n')
    await expect(testContext(env)).rejects.toThrow('made by Postgres 99')
  })
})

test('the embedded Postgres serves where the system has none', async () => {
  const { sql } = await testContext(privateData({ LANSHAN_POSTGRES_BIN: embeddedFolder() }))
  expect((await sql`show server_version`)[0].server_version).toMatch(/^17\./)
})

test.each([
  ['a busy port', async () => ({ PORT: new URL((await serveSite({})).url).port }), /Port \d+ is in use/],
  ['a bad setting', async () => ({ PORT: 'eighty' }), /PORT must be a whole number/],
  ['a data folder that is a file', async () => ({ LANSHAN_DATA: import.meta.filename }), /LANSHAN_DATA/],
  [
    'an unreachable database',
    async () => ({ DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/x` }),
    /DATABASE_URL at 127.0.0.1:\d+: connect ECONNREFUSED/,
  ],
  [
    'an unreachable Redis',
    async () => ({ REDIS_URL: `redis://:hunter2@127.0.0.1:${await freePort()}` }),
    /REDIS_URL at 127.0.0.1:\d+: connect ECONNREFUSED/,
  ],
])('%s ends the start with one line that names the cause', async (_, settings, cause) => {
  const env = { ...(await testEnvironment()), LANSHAN_PAGES: 'off', ...(await settings()) }
  const { code, stdout, stderr } = await runCli(['start'], env)
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' })
  expect(stderr).toMatch(/^lanshan: .*\n$/)
  expect(stderr).toMatch(cause)
  expect(stderr).not.toContain('hunter2')
})

test('a mistyped command gets one line, with the likely one', async () => {
  expect(await runCli(['strat'])).toMatchObject({
    code: 1,
    stderr: "lanshan: unknown command 'strat' (Did you mean start?)\n",
  })
})
