import type { Context } from '../runtime/context.ts'
import { liveSettings } from '../settings/live.ts'

/** Drops old audit entries, and the logins and links that have run out. */
export async function expireRecords(context: Context): Promise<void> {
  const { sql } = context
  const { auditLogDays } = (await context.use(liveSettings)).current
  await sql`delete from audit_log where at < now() - make_interval(days => ${auditLogDays})`
  await sql`delete from admin_sessions where expires_at < now()`
  await sql`delete from setup_links where expires_at < now()`
}
