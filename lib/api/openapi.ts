import swagger, { type SwaggerTransform } from '@fastify/swagger'
import swaggerUi from '@fastify/swagger-ui'
import { jsonSchemaTransform } from 'fastify-type-provider-zod'
import { z } from 'zod'
import type { Api } from './api.ts'
import { problemSchema } from './problem.ts'

const DESCRIPTION =
  'Calls with a lock need `Authorization: Bearer TOKEN`, or a login to the console. Errors are RFC 9457 ' +
  'problem documents. Lists take `offset` and `limit`, and answer `{items, total}`.'

const problem = {
  description: 'A refusal or a failure',
  content: { 'application/problem+json': { schema: problemSchema } },
}

/** For a route that reads its body as bytes, and so has no schema to validate it with. */
const file = z.string().meta({ format: 'binary' })

/** What generated clients name a call: `getSeedsByIdUrls` for GET /api/v1/seeds/:id/urls. */
function operationId(method: string | string[], url: string): string {
  const path = url.replace('/api/v1', '').replaceAll(':', 'by-')
  return String(method).toLowerCase() + path.replace(/\W(\w)/g, (_, letter: string) => letter.toUpperCase())
}

/** Adds what holds for every call: its name, its shape of error, and whether it needs a token. */
const describe: SwaggerTransform = (document) => {
  const { schema, url, route } = document
  return jsonSchemaTransform({
    ...document,
    schema: {
      ...schema,
      operationId: operationId(route.method, url),
      body: schema?.body ?? (schema?.consumes && file),
      hide: schema?.hide || !url.startsWith('/api/'),
      security: route.config?.public ? [] : [{ token: [] }],
      response: { ...(schema?.response as object), default: problem },
    },
  })
}

/** The OpenAPI document, made on first request from the schemas that validate, and a page to browse it. */
export async function describeApi(app: Api): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Lanshan API', version: '1', description: DESCRIPTION },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    transform: describe,
  })
  app.get('/api/v1/openapi.json', { config: { public: true }, schema: { hide: true } }, async () =>
    app.swagger(),
  )
  await app.register(swaggerUi, {
    routePrefix: '/reference',
    staticCSP:
      "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    theme: { title: 'Lanshan API' },
    uiConfig: { layout: 'BaseLayout' },
  })
}
