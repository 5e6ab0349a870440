import type { SegmentSource } from '../index/document.ts'
import { DamagedSegmentError } from '../index/errors.ts'
import { commitReplacement, type Replacement } from './commits.ts'
import type { Indexer } from './indexer.ts'
import { nextUpkeep } from './merge-policy.ts'
import { listSegments, type Segment } from './segments.ts'
import { segmentName } from './store.ts'

/** Does one merge, repair or step of a reindex. */
export async function keepUp(indexer: Indexer, lease: string): Promise<void> {
  const { sql, store, log } = indexer
  const upkeep = nextUpkeep(await listSegments(sql))
  if (!upkeep) return
  try {
    const replacement = await (upkeep.kind === 'merge' ? merge : rebuild)(indexer, lease, upkeep.segments)
    if (replacement.file) await store.publish(lease)
    await commitReplacement(sql, lease, replacement)
    const [{ name, condition }] = upkeep.segments
    if (condition === 'damaged')
      log.warn(`The damaged segment ${name} has been rebuilt from the stored pages.`)
    await store.discard(replacement.sources.map((source) => source.name))
  } catch (error) {
    if (!(error instanceof DamagedSegmentError)) throw error
    log.warn(error.message)
    await store.distrust(segmentName(error.path))
  }
  await store.tidyFolder()
}

async function merge(
  { sql, store, tasks }: Indexer,
  lease: string,
  segments: Segment[],
): Promise<Replacement> {
  const rows = await sql<{ name: string; documents: number; deleted: number[] }[]>`
    SELECT name, documents, deleted FROM segments
    WHERE name = ANY(${segments.map((segment) => segment.name)}::text[]) ORDER BY first_generation`
  const live: SegmentSource[] = []
  for (const { name, documents, deleted } of rows) {
    if (deleted.length < documents) live.push({ path: await store.fetch(name), deleted })
  }
  return {
    sources: rows.map(({ name, deleted }) => ({ name, deleted: deleted.length })),
    madeBy: 'merge',
    file: live.length > 0 ? await tasks.merge(await store.prepare(lease), live) : undefined,
  }
}

async function rebuild(
  { sql, store, tasks }: Indexer,
  lease: string,
  [{ name }]: Segment[],
): Promise<Replacement> {
  // One statement, so that the pages are exactly those that the counted deletions leave.
  const [{ deleted, ids, sizes }] = await sql<{ deleted: number; ids: number[]; sizes: number[] }[]>`
    SELECT cardinality(deleted) AS deleted, held.*
    FROM segments, LATERAL (
      SELECT coalesce(array_agg(page_id ORDER BY page_id), '{}') AS ids,
        coalesce(array_agg(coalesce(octet_length(text), 0) ORDER BY page_id), '{}') AS sizes
      FROM indexed_pages LEFT JOIN pages ON id = page_id
      WHERE generation BETWEEN first_generation AND last_generation) held
    WHERE name = ${name}`
  const pages = ids.map((id, i) => ({ id, bytes: sizes[i] }))
  const written = await tasks.write(await store.prepare(lease), pages)
  const found = new Set(written.ids)
  return {
    sources: [{ name, deleted }],
    madeBy: 'rebuild',
    gone: ids.filter((id) => !found.has(id)),
    file: found.size > 0 ? written.file : undefined,
  }
}
