import { statfs } from 'node:fs/promises'
import type { ISql } from 'postgres'
import type { Lane } from './lease.ts'

export const FAULT_CODES = ['disk-full', 'segment-store', 'damaged-segment', 'indexing-failed'] as const

/** Postgres's code for a full disk. */
export const DATABASE_FULL = '53100'
/** With less room than this, Postgres cannot begin its next log file. */
const FULL_BELOW_BYTES = 16 * 1024 * 1024

export interface Fault {
  code: (typeof FAULT_CODES)[number]
  detail: string
}

/** The place that holds the segments cannot be reached, or is not the one that the other processes use. */
export class SegmentStoreError extends Error {}

export function isDiskFull({ code }: { code?: string }): boolean {
  return code === 'ENOSPC' || code === 'EDQUOT'
}

export function diskFull(of: string): Fault {
  return { code: 'disk-full', detail: `The disk of ${of} is full. Work goes on when there is room.` }
}

/** Asks the disk itself: when the database is on it too, there is no room to record the fault. */
export async function diskFaults(folder: string): Promise<Fault[]> {
  const { blocks, bavail, bsize } = await statfs(folder)
  return blocks > 0 && bavail * bsize < FULL_BELOW_BYTES ? [diskFull(folder)] : []
}

/** Why index work failed, in words that an operator can act on. */
export function describeFault(error: Error & { code?: string }, folder: string): Fault {
  if (isDiskFull(error)) return diskFull(folder)
  if (error.code === DATABASE_FULL) return diskFull('the database')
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
