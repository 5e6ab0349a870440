import type { ISql } from 'postgres'
import type { Seed } from '../crawl/seed.ts'
import { SeedSet } from '../crawl/seed-set.ts'

export async function loadSeeds(sql: ISql): Promise<SeedSet> {
  return new SeedSet(
    await sql<Seed[]>`
      SELECT id, url, landings, scope, depth, include, exclude, page_limit AS "pageLimit",
        delay_ms AS "delayMs", connections, headers, paused
      FROM seeds WHERE NOT removed ORDER BY id`,
  )
}

/** The seeds in memory, read again only after an edit. */
export class SeedCache {
  current = new SeedSet([])
  #version: string | undefined

  async refresh(sql: ISql): Promise<SeedSet> {
    const [{ version }] = await sql<{ version: string }[]>`
      SELECT concat(count(*), ' ', max(revision)) AS version FROM seeds WHERE NOT removed`
    if (version === this.#version) return this.current
    const seeds = await loadSeeds(sql)
    this.current = seeds
    this.#version = version
    return seeds
  }

  /** Makes the next set a new one, which voids all that was judged under this one. */
  forget(): void {
    this.#version = undefined
  }
}
