import { createHmac } from 'node:crypto'
import type { Context } from '../runtime/context.ts'
import { cookieSecret } from './cookie-secret.ts'

const WINDOW_SECONDS = 15 * 60
/**
 * Failed logins allowed in a window. The first limit stops a guesser without locking the admin out
 * elsewhere; the others stop one address trying many accounts, and many addresses trying one.
 */
const LIMITS = { pair: 10, address: 50, account: 100 }

interface Attempt {
  address: string
  email: string
}

async function countersOf(context: Context, { address, email }: Attempt): Promise<[string, number][]> {
  const secret = await context.use(cookieSecret)
  const key = (text: string): string => createHmac('sha256', secret).update(text).digest('base64url')
  return [
    [key(`pair ${address} ${email}`), LIMITS.pair],
    [key(`address ${address}`), LIMITS.address],
    [key(`account ${email}`), LIMITS.account],
  ]
}

/**
 * Counts an attempt before its password is checked, so that guesses sent at once are all counted.
 * Returns the seconds to wait, or 0 when it may go ahead.
 */
export async function admitAttempt(context: Context, attempt: Attempt): Promise<number> {
  const { sql } = context
  await sql`delete from login_attempts where expires_at <= now()`
  for (const [key, limit] of await countersOf(context, attempt)) {
    const [{ count, seconds }] = await sql<{ count: number; seconds: number }[]>`
      insert into login_attempts values (${key}, 1, now() + make_interval(secs => ${WINDOW_SECONDS}))
      on conflict (key) do update set count = login_attempts.count + 1
      returning count, ceil(extract(epoch from expires_at - now()))::int as seconds`
    if (count > limit) return Math.max(seconds, 1)
  }
  return 0
}

/** Takes back the count of an attempt that turned out to be right. */
export async function forgiveAttempt(context: Context, attempt: Attempt): Promise<void> {
  const keys = (await countersOf(context, attempt)).map(([key]) => key)
  await context.prisma.loginAttempt.updateMany({
    where: { key: { in: keys } },
    data: { count: { decrement: 1 } },
  })
}
