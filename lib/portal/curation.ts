import { type Watched, watch } from '../db/watch.ts'
import type { Context } from '../runtime/context.ts'
import { type Promotion, PromotionMatcher } from './promotion-matcher.ts'
import { blocker } from './showable.ts'

/** What the operator has added to the public pages or kept off them. */
export interface Curation {
  promotions: PromotionMatcher
  blockedTerms: string[]
  isBlocked(query: string): boolean
  /** The names that the category menu offers. */
  categories: string[]
}

export async function liveCuration(context: Context): Promise<Watched<Curation>> {
  const { sql } = context
  const curation = await watch(sql, 'curation', async () => {
    const promotions = await sql<Promotion[]>`
      select id, title, url, description, keywords, priority, starts_at as "startsAt", ends_at as "endsAt"
      from promotions where ends_at is null or ends_at > now()`
    const blockedTerms = (await sql`select term from blocked_terms order by id`).map((row) => row.term)
    return {
      promotions: new PromotionMatcher(promotions),
      blockedTerms,
      isBlocked: blocker(blockedTerms),
      categories: (await sql`select name from categories order by name`).map((row) => row.name),
    }
  })
  context.onClose(() => curation.close())
  return curation
}
