import { setTimeout as sleep } from 'node:timers/promises'
import { type Batch, nextBatch } from './batches.ts'
import { commitBatch } from './commits.ts'
import type { Indexer } from './indexer.ts'
import { WRITERS } from './services.ts'

/** How often edits are looked for while other batches are being written. */
const LOOK_EVERY_MS = 200
/** A step ends after this many, so that a command can see whether its own pages are done. */
const BULK_BATCHES_A_STEP = 32

/** Indexes and commits changed pages: a bulk batch for each writer, and beside them one of edits. */
export async function commitChanges(indexer: Indexer, lease: string): Promise<void> {
  const open = new Map<Batch, Promise<void>>()
  const started = { edits: 0, bulk: 0 }
  const failures: unknown[] = []
  const writing = (kind: Batch['kind']): number => [...open.keys()].filter((b) => b.kind === kind).length

  async function start(kind: Batch['kind']): Promise<boolean> {
    const batch = await nextBatch(indexer.sql, kind, [...open.keys()])
    if (!batch) return false
    const name = `${lease}-${started.edits + started.bulk}`
    started[kind]++
    const written = write(indexer, lease, name, batch).catch((error) => void failures.push(error))
    open.set(
      batch,
      written.finally(() => open.delete(batch)),
    )
    return true
  }

  await indexer.pace()
  try {
    do {
      if (writing('edits') === 0) await start('edits')
      while (writing('bulk') < WRITERS && started.bulk < BULK_BATCHES_A_STEP && (await start('bulk')));
      // Only a full batch is followed at once: a trickle would make a file of every few pages.
      const full = [...open].flatMap(([batch, written]) => (batch.full ? written : []))
      await Promise.race([Promise.all(open.values()), ...full, sleep(LOOK_EVERY_MS)])
    } while (writing('bulk') > 0 && failures.length === 0)
  } finally {
    // The lease must outlast every writer, even when one of them fails.
    await Promise.all(open.values())
  }
  if (failures.length > 0) throw failures[0]
}

async function write(
  { sql, store, tasks }: Indexer,
  lease: string,
  name: string,
  batch: Batch,
): Promise<void> {
  const { changes, pages } = batch
  const written = pages.length > 0 ? await tasks.write(await store.prepare(name), pages) : undefined
  if (!written?.ids.length) return commitBatch(sql, lease, changes)
  await store.publish(name)
  await commitBatch(sql, lease, changes, { name, ids: written.ids, bytes: written.file.bytes })
}
