import { STATUS_CODES } from 'node:http'
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify'
import { z } from 'zod'
import { isOutage } from '../db/outage.ts'
import { QueryLimitError } from '../query/parse.ts'

/** An RFC 9457 problem document. */
export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number().int(),
  detail: z.string(),
})

/** Thrown by a route to refuse a request. The message is shown to the caller. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(detail)
  }
}

/** Postgres's class of errors for a value that it cannot store, such as a NUL character. */
const DATA_EXCEPTION = /^22[0-9A-Z]{3}$/

function postgresCode(error: FastifyError): string {
  const { meta } = error as { meta?: { driverAdapterError?: { cause?: { originalCode?: string } } } }
  return meta?.driverAdapterError?.cause?.originalCode ?? error.code ?? ''
}

function toProblem(error: FastifyError): Problem {
  if (error instanceof Problem) return error
  if (error instanceof QueryLimitError) return new Problem(400, error.message)
  if (error.validation) {
    const faults = error.validation.map(({ instancePath, message }) => {
      const field = instancePath.slice(1).replaceAll('/', '.') || error.validationContext
      return `${field}: ${message}`
    })
    return new Problem(400, faults.slice(0, 5).join('; '))
  }
  if (error.statusCode && error.statusCode < 500) return new Problem(error.statusCode, error.message)
  if (DATA_EXCEPTION.test(postgresCode(error))) {
    return new Problem(400, 'A value is out of range or holds a character that cannot be stored.')
  }
  if (isOutage(error)) {
    return new Problem(503, 'The database or queue is unavailable.', { 'retry-after': '5' })
  }
  return new Problem(500, 'The request failed; the server log has the cause.')
}

/** Answers any error as a problem document, and logs those that are the server's fault. */
export function sendProblem(
  error: FastifyError | Problem,
  request: FastifyRequest,
  reply: FastifyReply,
): FastifyReply {
  const problem = toProblem(error as FastifyError)
  const { status, message: detail, headers } = problem
  if (status >= 500 && problem !== error) {
    const route = request.routeOptions.url
    request.log.error({ err: error, method: request.method, route }, 'A request failed')
  }
  return reply
    .code(status)
    .headers(headers)
    .type('application/problem+json; charset=utf-8')
    .send(JSON.stringify({ type: 'about:blank', title: STATUS_CODES[status], status, detail }))
}
