import { expect, test } from 'vitest'
import { endFrozenSessions } from '../lib/db/frozen-sessions.ts'
import { connectSql } from '../lib/db/sql.ts'
import { onCleanUp } from './harness/cleanup.ts'
import { testContext } from './harness/context.ts'
import { until } from './harness/wait.ts'

/** A transaction that holds a lock, and a way to queue up behind it. */
async function heldLock() {
  const { sql, databaseUrl } = await testContext()
  const other = connectSql(databaseUrl, 1)
  onCleanUp(() => other.end({ timeout: 0 }))
  await other`BEGIN`
  await other`SELECT pg_advisory_xact_lock(1)`
  async function queueUp() {
    const granted = sql`SELECT pg_advisory_xact_lock(1)`.execute()
    await until(async () => {
      const waiting = await sql`
        SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
      return waiting.count
    })
    return { granted }
  }
  return { sql, other, queueUp }
}

test('a silent transaction is ended only once it has held up another for long enough', async () => {
  const { sql, queueUp } = await heldLock()
  expect(await endFrozenSessions(sql, 0)).toBe(0)
  const { granted } = await queueUp()
  expect(await endFrozenSessions(sql, 3600)).toBe(0)
  expect(await endFrozenSessions(sql, 0)).toBe(1)
  await granted
})

test('so is one that fell silent in the middle of a statement', async () => {
  const { sql, other, queueUp } = await heldLock()
  await other`SELECT generate_series(1, 9)`.cursor(1)[Symbol.asyncIterator]().next()
  const { granted } = await queueUp()
  const states = await sql`
    SELECT state FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'SELECT generate%'`
  expect(states).toEqual([{ state: 'active' }])
  expect(await endFrozenSessions(sql, 0)).toBe(1)
  await granted
})

test('one that waits for the rows of a COPY is spared', async () => {
  const { sql, other, queueUp } = await heldLock()
  await other`CREATE TEMPORARY TABLE numbers (n int)`
  const rows = await other`copy numbers from stdin`.writable()
  const { granted } = await queueUp()
  expect(await endFrozenSessions(sql, 0)).toBe(0)
  await new Promise((resolve) => rows.end('1\n', resolve))
  await other`COMMIT`
  await granted
})
