import type { FastifyRequest } from 'fastify'
import { isCrossSite } from '../accounts/cross-site.ts'
import { COOKIE_PREFIX, logins } from '../accounts/logins.ts'
import { findToken } from '../accounts/tokens.ts'
import type { Context } from '../runtime/context.ts'
import { bearerToken } from './admin-token.ts'
import type { Admin } from './api.ts'
import { Problem } from './problem.ts'

// In both, an admin's `id` is the email of the person who answers for the call.

export async function byApiToken(context: Context, request: FastifyRequest): Promise<Admin | null> {
  const bearer = bearerToken(request)
  const token = bearer && (await findToken(context, bearer))
  return token
    ? { kind: 'token', id: token.createdBy, name: `${token.name} (token of ${token.createdBy})` }
    : null
}

export function refuseCrossSite(request: FastifyRequest): void {
  if (request.method !== 'GET' && isCrossSite(request.headers, request.host)) {
    throw new Problem(403, 'A login works only from the console itself. From elsewhere, use an API token.')
  }
}

export async function byLogin(context: Context, request: FastifyRequest): Promise<Admin | null> {
  const { cookie } = request.headers
  if (!cookie?.includes(COOKIE_PREFIX)) return null
  const admin = await (await context.use(logins)).find(cookie)
  if (!admin) return null
  refuseCrossSite(request)
  return { kind: 'login', id: admin.email, name: admin.email }
}
