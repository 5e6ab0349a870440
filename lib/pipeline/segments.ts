import type { ISql } from 'postgres'

/** Postgres notifies this channel at each commit. */
export const COMMITS_CHANNEL = 'lanshan_index_commits'
/** Postgres notifies this channel when index work may have become due. The triggers on `pages` name it too. */
export const WORK_CHANNEL = 'lanshan_index_work'

export const SEGMENT_MAKERS = ['commit', 'merge', 'rebuild'] as const
export const SEGMENT_CONDITIONS = ['sound', 'damaged', 'outdated'] as const

export interface Segment {
  name: string
  /** Deleted ones included. */
  documents: number
  deleted: number
  bytes: number
  madeBy: (typeof SEGMENT_MAKERS)[number]
  /** A damaged or outdated segment waits to be rebuilt from its pages. */
  condition: (typeof SEGMENT_CONDITIONS)[number]
  createdAt: Date
}

/** The live segments, oldest pages first. */
export function listSegments(sql: ISql): Promise<Segment[]> {
  return sql`
    SELECT name, documents, cardinality(deleted) AS deleted, bytes, made_by AS "madeBy", condition,
      created_at AS "createdAt"
    FROM segments ORDER BY first_generation`
}

/**
 * Opens every transaction that changes `segments`, and returns its generation. The lock on the one
 * state row puts those transactions in order.
 */
export async function nextGeneration(tx: ISql): Promise<number> {
  const [{ generation }] = await tx<{ generation: number }[]>`
    UPDATE index_state SET generation = generation + 1
    RETURNING generation, pg_notify(${COMMITS_CHANNEL}, ''), pg_notify(${WORK_CHANNEL}, '')`
  return generation
}
