import type { Sql } from 'postgres'

/** Only a notification lost on a live connection waits this long: a reconnection reloads at once. */
const POLL_MS = 30_000

/** Told when the whole database was replaced. */
export const RELOAD_CHANNEL = 'reload'

/** A value read from Postgres and held in memory. It keeps its last state while Postgres is down. */
export interface Watched<T> {
  readonly current: T
  /** Call after a write: this process has the new value on return, and the others are told. */
  changed(): Promise<void>
  close(): Promise<void>
}

export async function watch<T>(sql: Sql, channel: string, load: () => Promise<T>): Promise<Watched<T>> {
  let current: T
  let started = 0
  let applied = 0

  async function reload(): Promise<void> {
    const turn = ++started
    const value = await load()
    // A slow, older read must not undo a newer one.
    if (turn < applied) return
    applied = turn
    current = value
  }

  function reloadOrKeep(): void {
    reload().catch(() => {})
  }

  await reload()
  const listener = await sql.listen(channel, reloadOrKeep, reloadOrKeep)
  const restores = await sql.listen(RELOAD_CHANNEL, reloadOrKeep)
  // Polls that fell together would each open a connection.
  const poll = setInterval(reloadOrKeep, POLL_MS * (1 - Math.random() / 4)).unref()
  return {
    get current(): T {
      return current
    },
    async changed(): Promise<void> {
      await sql.notify(channel, '')
      await reload()
    },
    async close(): Promise<void> {
      clearInterval(poll)
      await Promise.all([listener.unlisten(), restores.unlisten()])
    },
  }
}
