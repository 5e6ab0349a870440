export const SCOPES = ['path', 'host', 'domain', 'outward'] as const

/** What decides which URLs a seed covers. */
export interface SeedScope {
  url: string
  /** Where `url` redirects to. Each counts as a start address too. */
  landings: string[]
  scope: (typeof SCOPES)[number]
  /** How many links an `outward` scope follows beyond the seed's host. */
  depth: number
  include: string[]
  exclude: string[]
}

/** A seed as the crawler needs it. */
export interface Seed extends SeedScope {
  id: number
  pageLimit: number
  delayMs: number | null
  connections: number | null
  headers: Record<string, string>
  paused: boolean
}
