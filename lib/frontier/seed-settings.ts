import { nextRun } from '../crawl/schedule.ts'
import type { Seed } from '../crawl/seed.ts'

/** What an operator may set for a seed. What is left out stays as it is, or takes its default. */
export type SeedSettings = Partial<Omit<Seed, 'id' | 'url' | 'landings'> & { schedule: string | null }>

/** Settings as the columns of `seeds`. */
export function toColumns({ pageLimit, delayMs, schedule, ...same }: SeedSettings): Record<string, unknown> {
  const timing =
    schedule === undefined
      ? {}
      : { schedule: schedule || null, next_run_at: schedule ? nextRun(schedule) : null }
  const columns = { ...same, ...timing, page_limit: pageLimit, delay_ms: delayMs }
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined))
}
