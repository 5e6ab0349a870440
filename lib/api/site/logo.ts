import type { Context } from '../../runtime/context.ts'
import { liveSettings } from '../../settings/live.ts'
import type { Api } from '../api.ts'
import { SITE_ROUTE } from './request.ts'

/** The operator's logo, which is stored as a `data:` address but too large to repeat in every page. */
export async function logoRoute(app: Api, context: Context): Promise<void> {
  const settings = await context.use(liveSettings)
  app.get('/logo', SITE_ROUTE, (_request, reply) => {
    const [, type, base64] = /^data:(.*?);base64,(.*)/.exec(settings.current.logo) ?? []
    if (!type) return reply.redirect('/icon.svg')
    return reply
      .type(type)
      .header('cache-control', 'public, max-age=86400')
      .send(Buffer.from(base64, 'base64'))
  })
}
