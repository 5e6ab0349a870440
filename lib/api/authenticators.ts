import type { FastifyRequest } from 'fastify'
import type { Context } from '../runtime/context.ts'
import { byAdminToken } from './admin-token.ts'
import type { Admin } from './api.ts'
import { byApiToken, byLogin } from './stored-credentials.ts'

/** Names the admin behind a request, or gives null to let the next one try. */
export type Authenticator = (context: Context, request: FastifyRequest) => Promise<Admin | null>

export const authenticators: Authenticator[] = [byAdminToken, byApiToken, byLogin]
