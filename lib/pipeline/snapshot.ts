import type { ISql } from 'postgres'

export interface SnapshotSegment {
  name: string
  deleted: readonly number[]
  damaged: boolean
}

/** The index as one commit left it. The largest segments come first, as the searcher's cache wants. */
export interface Snapshot {
  generation: number
  segments: SnapshotSegment[]
}

/** Reads the last commit, fetching only the deletions that `known` lacks. Returns `known` if it is current. */
export async function readSnapshot(sql: ISql, known: Snapshot): Promise<Snapshot> {
  const before = new Map(known.segments.map(({ name, deleted }) => [name, deleted]))
  const counts = known.segments.map(({ deleted }) => deleted.length)
  const rows = await sql<{ generation: number; name: string | null; added: number[]; damaged: boolean }[]>`
    SELECT generation, name, deleted[coalesce(seen, 0) + 1:] AS added, condition = 'damaged' AS damaged
    FROM index_state
    LEFT JOIN segments ON true
    LEFT JOIN unnest(${[...before.keys()]}::text[], ${counts}::int[]) AS known (name, seen) USING (name)
    WHERE generation <> ${known.generation}
    ORDER BY bytes DESC, name`
  if (rows.length === 0) return known
  const segments = rows.flatMap(({ name, added, damaged }) => {
    if (name === null) return []
    const old = before.get(name) ?? []
    return { name, deleted: added.length > 0 ? old.concat(added) : old, damaged }
  })
  return { generation: rows[0].generation, segments }
}
