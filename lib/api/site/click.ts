import { liveCuration } from '../../portal/curation.ts'
import { searchLog } from '../../portal/search-log.ts'
import { networkOf } from '../../portal/visitor.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { parameterOf, SITE_ROUTE } from './request.ts'

/** Where a result's `ping` or beacon goes while the browser follows the link itself. */
export async function clickRoute(app: Api, context: Context): Promise<void> {
  const log = await context.use(searchLog)
  const curation = await context.use(liveCuration)
  app.addContentTypeParser('text/ping', { parseAs: 'string' }, (_request, _body, done) => done(null))
  app.post('/click', { ...SITE_ROUTE, bodyLimit: 1024 }, (request, reply) => {
    const promotion = Number(parameterOf(request, 'promotion'))
    const query = parameterOf(request, 'wd')
    if (curation.current.promotions.has(promotion)) log.promotion(promotion, 'clicks')
    else if (query) log.click(query, networkOf(request.ip))
    return reply.code(204).send()
  })
}
