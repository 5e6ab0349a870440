import type { ISql } from 'postgres'
import type { Lane } from './lease.ts'

export const FAULT_CODES = ['disk-full', 'segment-store', 'damaged-segment', 'indexing-failed'] as const

export interface Fault {
  code: (typeof FAULT_CODES)[number]
  detail: string
}

/** The place that holds the segments cannot be reached, or is not the one that the other processes use. */
export class SegmentStoreError extends Error {}

export function isDiskFull({ code }: { code?: string }): boolean {
  return code === 'ENOSPC' || code === 'EDQUOT'
}

/** Why index work failed, in words that an operator can act on. */
export function describeFault(error: Error & { code?: string }, folder: string): Fault {
  if (isDiskFull(error)) {
    return {
      code: 'disk-full',
      detail: `The disk of ${folder} is full. Indexing goes on when there is room.`,
    }
  }
  return {
    code: error instanceof SegmentStoreError ? 'segment-store' : 'indexing-failed',
    detail: error.message,
  }
}

export async function recordFault(sql: ISql, lane: Lane, { code, detail }: Fault): Promise<void> {
  await sql`
    INSERT INTO index_faults (lane, code, detail) VALUES (${lane}, ${code}, ${detail})
    ON CONFLICT (lane) DO UPDATE SET code = excluded.code, detail = excluded.detail`
}

export async function clearFault(sql: ISql, lane: Lane): Promise<void> {
  await sql`DELETE FROM index_faults WHERE lane = ${lane}`
}

/** What is holding the index up now. */
export function listFaults(sql: ISql): Promise<Fault[]> {
  return sql`
    SELECT code, detail FROM index_faults
    UNION
    SELECT 'damaged-segment', 'The segment ' || name || ' is damaged or missing, and is being rebuilt.'
    FROM segments WHERE condition = 'damaged'
    ORDER BY 1, 2`
}
