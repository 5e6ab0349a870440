import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify'
import type { ZodTypeProvider } from 'fastify-type-provider-zod'
import type { Context } from '../runtime/context.ts'

/** Fastify, with requests and responses typed by their zod schemas. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>

export type Routes = (api: Api, context: Context) => unknown

/** Who is behind an authorised request. */
export interface Admin {
  kind: string
  id: string
  name: string
}

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Routes under /api need an admin unless they set this. */
    public?: boolean
  }
  interface FastifyRequest {
    admin: Admin | null
  }
}
