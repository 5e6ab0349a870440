import type { FastifyReply, FastifyRequest } from 'fastify'
import { subjectOf } from '../accounts/audit-subject.ts'
import { redact } from '../accounts/redact.ts'
import type { Context } from '../runtime/context.ts'
import type { Api } from './api.ts'

declare module 'fastify' {
  interface FastifyContextConfig {
    /** False for a POST that changes nothing. */
    audit?: boolean
  }
}

const READS = ['GET', 'HEAD', 'OPTIONS']
const ONE_ROW = /^\/api\/v1\/([\w-]+)\/:id\b/

/** Logs who made each successful change, so that no route has to remember to. */
export function keepAuditTrail(app: Api, { prisma, sql, log }: Context): void {
  const subjects = new WeakMap<FastifyRequest, object>()

  async function record(request: FastifyRequest, reply: FastifyReply, payload: unknown): Promise<unknown> {
    const { admin, method, url, query, body } = request
    if (!admin || reply.statusCode >= 400) return payload
    const isJson =
      request.headers['content-type']?.startsWith('application/json') && body?.constructor === Object
    const detail = redact({
      ...subjects.get(request),
      ...(query as object),
      ...(isJson ? (body as object) : {}),
    })
    await prisma.auditEntry
      .create({ data: { actor: admin.name, method, path: url.split('?')[0], detail } })
      // The change has been made, so its answer must still say so.
      .catch((err) => log.error({ err, actor: admin.name, method }, 'A change is missing from the audit log'))
    return payload
  }

  app.addHook('onRoute', (route) => {
    if (route.config?.audit === false || [route.method].flat().every((method) => READS.includes(method)))
      return
    route.onSend = [record, ...[route.onSend ?? []].flat()]
    const resource = ONE_ROW.exec(route.url)?.[1]
    if (!resource) return
    const nameSubject = async (request: FastifyRequest): Promise<void> => {
      subjects.set(request, await subjectOf(sql, resource, (request.params as { id: number }).id))
    }
    route.preHandler = [nameSubject, ...[route.preHandler ?? []].flat()]
  })
}
