import type { Context } from '../runtime/context.ts'
import { cookieSecret } from './cookie-secret.ts'
import { digest } from './secret.ts'

export const COOKIE_PREFIX = 'lanshan-admin'
const SESSION_SECONDS = 14 * 24 * 3600

export interface Credentials {
  email: string
  password: string
}

/** Password logins. Cookies go in as a Cookie header and come out as Set-Cookie headers. */
export interface Logins {
  /** Null when the email or the password is wrong. */
  logIn(credentials: Credentials): Promise<string[] | null>
  logOut(cookie: string): Promise<string[]>
  find(cookie: string): Promise<{ email: string } | null>
}

/** Imports better-auth on first use: it takes a quarter of a second, which a start should not wait for. */
export async function logins(context: Context): Promise<Logins> {
  const [{ betterAuth }, { prismaAdapter }, { isAPIError }, secret] = await Promise.all([
    import('better-auth/minimal'),
    import('better-auth/adapters/prisma'),
    import('better-auth/api'),
    cookieSecret(context),
  ])
  // Its HTTP handler is never mounted, so the address is unused and no sign-up route exists.
  const { api } = betterAuth({
    baseURL: 'http://localhost',
    secret,
    database: prismaAdapter(context.prisma, { provider: 'postgresql' }),
    user: { modelName: 'admin' },
    account: { modelName: 'adminCredential' },
    session: { modelName: 'adminSession', expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    emailAndPassword: { enabled: true, disableSignUp: true },
    advanced: {
      // Browsers share cookies between ports, so instances side by side each need a name of their own.
      cookiePrefix: `${COOKIE_PREFIX}-${digest(secret).slice(0, 8)}`,
      defaultCookieAttributes: { sameSite: 'strict' },
      ipAddress: { disableIpTracking: true },
      // Its check wants the tables and columns of social login and email verification too.
      database: { validateSchema: false },
    },
    logger: { disabled: true },
    telemetry: { enabled: false },
  })

  return {
    async logIn(body) {
      try {
        const { headers } = await api.signInEmail({ body, returnHeaders: true })
        return headers.getSetCookie()
      } catch (error) {
        if (isAPIError(error) && error.statusCode < 500) return null
        throw error
      }
    },
    async logOut(cookie) {
      const { headers } = await api.signOut({ headers: new Headers({ cookie }), returnHeaders: true })
      return headers.getSetCookie()
    },
    async find(cookie) {
      return (await api.getSession({ headers: new Headers({ cookie }) }))?.user ?? null
    },
  }
}
