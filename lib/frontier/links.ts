import type { ISql } from 'postgres'
import type { Ledger } from '../crawl/ledger.ts'
import type { Visit } from '../crawl/outcome.ts'

/** A page that cannot be had for now keeps its links. One that is gone, or is a copy, has none. */
export async function writeLinks(tx: ISql, visits: Visit[], ledger: Ledger): Promise<void> {
  const linking: { id: number; targets: number[]; anchors: string[] }[] = []
  const linkless: number[] = []
  const revisited: number[] = []
  for (const { task, outcome } of visits) {
    const entry = ledger.get(task.id)
    if (!entry) continue
    const { id, state, history } = entry
    if (outcome.kind === 'page' && state !== 'duplicate') {
      linking.push({ id, targets: outcome.links.map((target) => target.id), anchors: outcome.anchors })
    } else if (state !== 'indexed' && outcome.kind !== 'unchanged') {
      linkless.push(id)
    } else {
      continue
    }
    if (history.length > 1) revisited.push(id)
  }
  const suspects = await goneAround(tx, revisited)
  await tx`
    WITH emptied AS (DELETE FROM links WHERE source_id = ANY(${linkless}::int8[]))
    INSERT INTO links (source_id, targets, anchors)
    SELECT * FROM json_to_recordset(${JSON.stringify(linking)}::text::json) AS given (id int8, targets int8[], anchors text[])
    ON CONFLICT (source_id) DO UPDATE SET targets = excluded.targets, anchors = excluded.anchors
    WHERE (links.targets, links.anchors) IS DISTINCT FROM (excluded.targets, excluded.anchors)`
  await markUnlinked(tx, suspects)
}

/** Those of these URLs, and of the URLs that they have linked to so far, that are gone. */
async function goneAround(tx: ISql, ids: number[]): Promise<number[]> {
  if (ids.length === 0) return []
  const gone = await tx<{ id: number }[]>`
    SELECT id FROM frontier WHERE state = 'gone' AND id = ANY(${ids}::int8[] || ARRAY(
      SELECT DISTINCT unnest(targets) FROM links WHERE source_id = ANY(${ids}::int8[])))`
  return gone.map(({ id }) => id)
}

/** A dead link that has been taken off its last page is mended. */
async function markUnlinked(tx: ISql, ids: number[]): Promise<void> {
  if (ids.length === 0) return
  await tx`
    UPDATE frontier SET unlinked = NOT unlinked
    WHERE id = ANY(${ids}::int8[])
      -- OFFSET 0 keeps the planner from a scan of every page's links.
      AND unlinked = EXISTS (SELECT FROM (SELECT FROM links WHERE targets @> ARRAY[frontier.id] OFFSET 0) holders)`
}
