import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { isOutage } from '../outage.ts'
import { Cluster, type ClusterConfig } from './cluster.ts'

export interface ClusterShare {
  url: string
  /** Stops the server if no other process has a share of it. */
  release(): Promise<void>
}

const LOCK = "hashtext('lanshan cluster')"
const JOIN_ATTEMPTS = 20
const RETRY_MS = 200

/**
 * Starts or joins the private cluster. Each user holds a shared advisory lock, which a killed
 * process gives up by itself; whoever can take the lock exclusively is the last, and stops the
 * server. If the server dies while a share is held, it is started again.
 */
export async function shareCluster(
  config: ClusterConfig,
  onLoss: (error: unknown) => void,
): Promise<ClusterShare> {
  const cluster = new Cluster(config)
  let released = false
  let session: Promise<pg.Client | undefined>

  async function join(): Promise<{ url: string; client: pg.Client }> {
    for (let attempt = 1; ; attempt++) {
      const url = await cluster.start()
      const client = new pg.Client({ connectionString: url }).on('error', () => {})
      try {
        await client.connect()
        await client.query(`select pg_advisory_lock_shared(${LOCK})`)
        // The lock also comes free when its last holder has just begun to stop the server.
        if (cluster.ready) return { url, client: client.once('error', onDrop) }
      } catch (error) {
        if (!isOutage(error) || attempt >= JOIN_ATTEMPTS) throw error
      }
      await client.end()
      await sleep(RETRY_MS)
    }
  }

  function onDrop(error: unknown): void {
    if (released) return
    onLoss(error)
    session = rejoin()
  }

  async function rejoin(): Promise<pg.Client | undefined> {
    while (!released) {
      try {
        return (await join()).client
      } catch (error) {
        onLoss(error)
        await sleep(RETRY_MS * 10)
      }
    }
    return undefined
  }

  async function release(): Promise<void> {
    released = true
    const client = await session
    if (!client) return
    try {
      // Letting go first means that of two processes leaving together, one is sure to be last.
      await client.query(`select pg_advisory_unlock_shared(${LOCK})`)
      const { rows } = await client.query(`select pg_try_advisory_lock(${LOCK}) as last`)
      if (rows[0].last) await cluster.stop()
    } catch (error) {
      if (cluster.ready) throw error
    } finally {
      await client.end()
    }
  }

  const { url, client } = await join()
  session = Promise.resolve(client)
  return { url, release }
}
