import { existsSync } from 'node:fs'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { packageRoot } from '../config/package-root.ts'
import type { Context } from '../runtime/context.ts'
import type { Api } from './api.ts'

type PageHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>

async function startNext({ config, onClose }: Context): Promise<PageHandler> {
  const dev = config.pages === 'dev'
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' })
  const next: typeof import('next').default = createRequire(import.meta.url)('next')
  const server = next({ dir: packageRoot, dev, quiet: true })
  // `quiet` still lets Next print a line on stdout, which belongs to the command's result.
  const { log } = console
  console.log = () => {}
  await server.prepare().finally(() => Object.assign(console, { log }))
  onClose(() => server.close())
  return server.getRequestHandler()
}

/** Hands every GET outside /api that no route claims to Next. */
export function servePages(app: Api, context: Context): void {
  const { pages, nextDir } = context.config
  if (pages === 'off') return
  if (pages === 'built' && !existsSync(join(packageRoot, nextDir, 'BUILD_ID'))) {
    throw new Error('The pages are not built: run `npm run build`.')
  }
  // Started beside the API rather than before it. A failure is reported to whoever asks for a page.
  app.addHook('onListen', async () => void context.use(startNext).catch(() => {}))
  app.get('/*', { config: { public: true }, schema: { hide: true } }, async (request, reply) => {
    if (request.url.startsWith('/api/')) return reply.callNotFound()
    const handle = await context.use(startNext)
    for (const [name, value] of Object.entries(reply.getHeaders())) {
      if (value !== undefined) reply.raw.setHeader(name, value)
    }
    reply.hijack()
    await handle(request.raw, reply.raw)
  })
}
