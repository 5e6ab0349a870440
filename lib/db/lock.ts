import type { Sql } from 'postgres'

/**
 * Runs `work` unless another session holds the lock `name`. The lock ends with its connection, so
 * it saves duplicate effort but does not fence: work that must not overlap checks at commit.
 */
export async function withLock<T>(sql: Sql, name: string, work: () => Promise<T>): Promise<T | undefined> {
  const session = await sql.reserve()
  try {
    const [{ held }] = await session`select pg_try_advisory_lock(hashtext(${name})) as held`
    if (!held) return undefined
    try {
      return await work()
    } finally {
      // This fails only when the connection is gone, and the lock with it.
      await session`select pg_advisory_unlock(hashtext(${name}))`.catch(() => {})
    }
  } finally {
    session.release()
  }
}
