import { createHash, timingSafeEqual } from 'node:crypto'
import type { FastifyRequest } from 'fastify'
import { readSecret } from '../config/secret.ts'
import type { Context } from '../runtime/context.ts'
import type { Admin } from './api.ts'

/** Where the token is kept in the data folder when LANSHAN_ADMIN_TOKEN is unset. */
export const ADMIN_TOKEN_FILE = 'admin-token'

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest()
}

export function adminTokenDigest({ config }: Context): Buffer {
  return digest(config.adminToken ?? readSecret(config.dataDir, ADMIN_TOKEN_FILE))
}

export function bearerToken(request: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1]
}

/** The operator's own token, which works without the database. */
export async function byAdminToken(context: Context, request: FastifyRequest): Promise<Admin | null> {
  const token = bearerToken(request)
  if (!token || !timingSafeEqual(digest(token), await context.use(adminTokenDigest))) return null
  return { kind: 'environment', id: '', name: 'LANSHAN_ADMIN_TOKEN' }
}
