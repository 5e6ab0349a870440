import Fastify, { type FastifyBaseLogger, LogController } from 'fastify'
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod'
import { escapeRawBytes } from '../crawl/url.ts'
import type { Context } from '../runtime/context.ts'
import type { Api } from './api.ts'
import { Problem, sendProblem } from './problem.ts'
import { extensions, routes } from './routes.ts'
import { refuseBadAddress } from './site/bad-address.ts'

/** Long enough for a 64 MB upload on a slow line; a stalled client is then dropped. */
const REQUEST_TIMEOUT_MS = 300_000
/** A pasted Chinese paragraph takes nine bytes a character in an address, and again as Referer. */
const MAX_HEADER_BYTES = 128 * 1024

/** The HTTP server with every route but the pages, not yet listening. */
export async function createServer(context: Context): Promise<Api> {
  const app: Api = Fastify({
    loggerInstance: context.log as FastifyBaseLogger,
    // Addresses hold what people search for, so requests are counted and never logged.
    logController: new LogController({ disableRequestLogging: true }),
    childLoggerFactory: (logger) => logger,
    trustProxy: context.config.trustProxy,
    http: { maxHeaderSize: MAX_HEADER_BYTES },
    requestTimeout: REQUEST_TIMEOUT_MS,
    frameworkErrors: refuseBadAddress,
    // curl sends `?q=防火墙` as it was typed.
    rewriteUrl: ({ url = '/' }) => escapeRawBytes(url),
  }).withTypeProvider()
  app.setValidatorCompiler(validatorCompiler)
  app.setSerializerCompiler(serializerCompiler)
  app.setErrorHandler(sendProblem)
  app.setNotFoundHandler((request, reply) =>
    sendProblem(new Problem(404, 'There is no such call: see /api/v1/openapi.json.'), request, reply),
  )
  for (const extend of extensions) await extend(app, context)
  for (const add of routes) {
    app.register(async (api: Api) => void (await add(api, context)), { prefix: '/api/v1' })
  }
  app.get('/healthz', { config: { public: true }, schema: { hide: true } }, async () => ({ status: 'ok' }))
  return app
}
