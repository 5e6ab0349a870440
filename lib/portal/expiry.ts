import type { Context } from '../runtime/context.ts'
import { liveSettings } from '../settings/live.ts'

export async function expireSearches(context: Context): Promise<void> {
  const { searchLogDays } = (await context.use(liveSettings)).current
  await context.sql`delete from searches where at < now() - make_interval(days => ${searchLogDays})`
}
