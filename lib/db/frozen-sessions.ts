import type { Sql } from 'postgres'
import { APPLICATION_NAME, connectSql } from './sql.ts'

/** Far longer than the largest page holds up a live process. */
const SILENCE_SECONDS = 15
const LOOK_EVERY_MS = 5000

/**
 * Ends those of our transactions that hold up another while their process says nothing, and returns how many.
 * Postgres's own idle timeout misses a process that froze in the middle of sending a statement.
 * A COPY is spared, as a restore waits for its file for as long as it runs.
 */
export async function endFrozenSessions(sql: Sql, silenceSeconds = SILENCE_SECONDS): Promise<number> {
  const { count } = await sql`
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = ${APPLICATION_NAME}
      AND xact_start IS NOT NULL AND wait_event_type = 'Client' AND query NOT ILIKE 'copy %'
      AND state_change < now() - make_interval(secs => ${silenceSeconds})
      AND pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock')`
  return count
}

/** Does so until the returned function is called. It has its own connection, as all others may be held up. */
export function watchForFrozenSessions(url: string, onEnded: () => void): () => Promise<void> {
  const sql = connectSql(url, 1)
  const timer = setInterval(() => {
    // Whatever else uses the database reports it when that is away.
    endFrozenSessions(sql).then(
      (count) => count > 0 && onEnded(),
      () => {},
    )
  }, LOOK_EVERY_MS).unref()
  return () => {
    clearInterval(timer)
    return sql.end({ timeout: 0 })
  }
}
