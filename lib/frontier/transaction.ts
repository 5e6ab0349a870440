import type { Fragment, ISql, Sql, TransactionSql } from 'postgres'

const DEADLOCK = '40P01'
const ATTEMPTS = 3

/** Waits for the frontier's lock, and holds it to the end of the transaction. */
export function lockFrontier(sql: ISql): Fragment {
  return sql`pg_advisory_xact_lock(hashtext('lanshan frontier'))`
}

/**
 * Runs `work` as the only writer of seeds and frontier. Each worker writes the visits of all its
 * hosts in one batch, so one lock is not a bottleneck, and with it the seen test, page limits, duplicates
 * and fencing need no further care.
 *
 * A commit that is not `durable` is not waited for on disk: a crash may undo it, whole, and its work
 * is then due again.
 */
export async function writeFrontier<T>(
  sql: Sql,
  work: (tx: TransactionSql) => Promise<T>,
  { durable = true } = {},
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      const result = await sql.begin(async (tx) => {
        await tx`
          SELECT set_config('synchronous_commit', ${durable ? 'on' : 'off'}, true),
            set_config('plan_cache_mode', 'force_custom_plan', true),
            set_config('jit', 'off', true),
            ${lockFrontier(tx)}`
        return { value: await work(tx) }
      })
      return result.value
    } catch (error) {
      // Only the pages table has other writers.
      if ((error as { code?: string }).code !== DEADLOCK || attempt === ATTEMPTS) throw error
    }
  }
}
