import type { Fragment, ISql } from 'postgres'
import type { Entry } from '../crawl/entry.ts'
import type { Ledger } from '../crawl/ledger.ts'
import { hostOf } from '../crawl/url.ts'
import { removePages, savePages } from '../pipeline/pages.ts'

/** Reads rows of the frontier. `rest` is what follows WHERE. */
export function readEntries(sql: ISql, rest: Fragment): Promise<Entry[]> {
  return sql<Entry[]>`
    SELECT id, url, host_id AS "hostId", seed_id AS "seedId", kind, state, reason, detail, depth, hops,
      redirects, suspicion, (extract(epoch FROM due_at) * 1000)::int8 AS "dueAt",
      (extract(epoch FROM fetched_at) * 1000)::int8 AS "fetchedAt", status, failures, etag,
      last_modified AS "lastModified", digest, gist, target_id AS "targetId", changes,
      watched_days AS "watchedDays", announced, false_alarms AS "falseAlarms", history
    FROM frontier WHERE ${rest}`
}

/** Writes what a ledger has gathered. Returns whether it made work due on a host that nobody has leased. */
export async function writeLedger(tx: ISql, ledger: Ledger, leasedHostIds: number[] = []): Promise<boolean> {
  const entries = [...ledger.changed.values()]
  const pages = [...ledger.pagesToSave.values()].map(({ url, page, crawledAt }) => {
    const { title, text, description, aside, comments, date, type, lang, noarchive, nosnippet } = page
    return {
      url,
      origin: 'crawl' as const,
      title,
      text,
      description,
      aside,
      comments,
      date,
      type,
      lang,
      noarchive,
      nosnippet,
      crawledAt,
    }
  })
  // Sent together, in this order, without waiting for one another's answers.
  const [, , , woken, released] = await Promise.all([
    upsertEntries(tx, entries),
    dropEntries(tx, ledger.dropped),
    countPages(tx, ledger.pageCounts),
    wakeHostsOf(
      tx,
      entries.filter(({ hostId }) => !leasedHostIds.includes(hostId)),
    ),
    releaseDuplicates(tx, [...ledger.released]),
    removePages(tx, [...ledger.pagesToRemove], 'crawl'),
    savePages(tx, pages),
  ])
  return woken || released
}

async function upsertEntries(tx: ISql, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return
  await tx`
    INSERT INTO frontier (id, url, host_id, seed_id, kind, state, reason, detail, depth, hops, redirects,
      suspicion, due_at, fetched_at, status, failures, etag, last_modified, digest, gist, target_id,
      changes, watched_days, announced, false_alarms, history)
    SELECT id, url, "hostId", "seedId", kind, state, reason, detail, depth, hops, redirects,
      suspicion, to_timestamp("dueAt" / 1000), to_timestamp("fetchedAt" / 1000), status, failures, etag,
      "lastModified", digest, gist, "targetId", changes, "watchedDays", announced, "falseAlarms", history
    FROM json_to_recordset(${JSON.stringify(entries)}::text::json) AS given (id int8, url text,
      "hostId" int8, "seedId" int, kind text, state text, reason text, detail text, depth int, hops int,
      redirects int, suspicion int, "dueAt" float8, "fetchedAt" float8, status int, failures int, etag text,
      "lastModified" text, digest int8, gist int8, "targetId" int8, changes real, "watchedDays" real,
      announced boolean, "falseAlarms" int, history jsonb)
    ON CONFLICT (id) DO UPDATE SET
      (seed_id, kind, state, reason, detail, depth, hops, redirects, suspicion, due_at, fetched_at, status,
        failures, etag, last_modified, digest, gist, target_id, changes, watched_days, announced,
        false_alarms, history) =
      (excluded.seed_id, excluded.kind, excluded.state, excluded.reason, excluded.detail, excluded.depth,
        excluded.hops, excluded.redirects, excluded.suspicion, excluded.due_at, excluded.fetched_at,
        excluded.status, excluded.failures, excluded.etag, excluded.last_modified, excluded.digest,
        excluded.gist, excluded.target_id, excluded.changes, excluded.watched_days, excluded.announced,
        excluded.false_alarms, excluded.history)`
}

async function dropEntries(tx: ISql, ids: number[]): Promise<void> {
  if (ids.length === 0) return
  await tx`
    WITH unlinked AS (DELETE FROM links WHERE source_id = ANY(${ids}::int8[]))
    DELETE FROM frontier WHERE id = ANY(${ids}::int8[])`
}

async function countPages(tx: ISql, counts: Map<number, number>): Promise<void> {
  const changes = [...counts].filter(([, change]) => change !== 0)
  if (changes.length === 0) return
  await tx`
    UPDATE seeds SET page_count = page_count + given.change
    FROM unnest(${changes.map(([id]) => id)}::int[], ${changes.map(([, change]) => change)}::int[]) AS given (id, change)
    WHERE seeds.id = given.id`
}

/** A host that is backed off is not woken by a link to it. */
async function wakeHostsOf(tx: ISql, entries: Entry[]): Promise<boolean> {
  const hosts = new Map<number, { id: number; name: string; due: number | null }>()
  for (const { hostId: id, url, dueAt } of entries) {
    const earliest = hosts.get(id)?.due ?? null
    if (earliest === null || (dueAt !== null && dueAt < earliest))
      hosts.set(id, { id, name: hostOf(url), due: dueAt })
  }
  if (hosts.size === 0) return false
  const { count } = await tx`
    INSERT INTO hosts (id, name, due_at)
    SELECT id, name, to_timestamp(due / 1000)
    FROM json_to_recordset(${JSON.stringify([...hosts.values()])}::text::json) AS given (id int8, name text, due float8)
    ON CONFLICT (id) DO UPDATE SET due_at = excluded.due_at
    WHERE hosts.due_at IS NULL OR (hosts.failures = 0 AND excluded.due_at < hosts.due_at)`
  return count > 0
}

async function releaseDuplicates(tx: ISql, ids: number[]): Promise<boolean> {
  if (ids.length === 0) return false
  const { count } = await tx`
    WITH released AS (
      UPDATE frontier SET due_at = to_timestamp(0), etag = NULL, last_modified = NULL
      WHERE target_id = ANY(${ids}::int8[]) AND state = 'duplicate' RETURNING host_id)
    UPDATE hosts SET due_at = least(due_at, now()) WHERE id IN (SELECT host_id FROM released)`
  return count > 0
}
