import type { InjectOptions, LightMyRequestResponse } from 'fastify'
import type { Api } from '../../lib/api/api.ts'
import { createServer } from '../../lib/api/server.ts'
import type { Context } from '../../lib/runtime/context.ts'
import { onCleanUp } from './cleanup.ts'
import { testContext } from './context.ts'

export interface TestApi {
  app: Api
  context: Context
  /** A request as the admin. A string body is sent as JSON Lines, any other as JSON. */
  call(
    method: InjectOptions['method'],
    url: string,
    body?: InjectOptions['payload'],
  ): Promise<LightMyRequestResponse>
}

/** The real server, in this process and without a socket. */
export async function testApi(given?: Context): Promise<TestApi> {
  const context = given ?? (await testContext())
  const app = await createServer(context)
  onCleanUp(() => app.close())
  const authorization = `Bearer ${context.config.adminToken}`
  return {
    app,
    context,
    call(method, url, payload) {
      const type = typeof payload === 'string' ? { 'content-type': 'application/x-ndjson' } : {}
      return app.inject({ method, url, payload, headers: { authorization, ...type } })
    },
  }
}
