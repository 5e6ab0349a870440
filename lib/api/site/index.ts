import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { clickRoute } from './click.ts'
import { feedRoutes } from './feeds.ts'
import { setHeaders } from './headers.ts'
import { logoRoute } from './logo.ts'
import { preferenceRoute } from './preferences.ts'
import { limitRate } from './rate-limit.ts'
import { scriptRoutes } from './scripts.ts'
import { redirectHomeQueries, searxngRoute } from './searxng.ts'
import { snapshotRoute } from './snapshot.ts'

/** What the public site needs beside its Next pages. The hooks come first, and hold for those pages too. */
export async function publicSite(app: Api, context: Context): Promise<void> {
  setHeaders(app, context)
  redirectHomeQueries(app)
  await limitRate(app, context)
  for (const add of [
    clickRoute,
    feedRoutes,
    logoRoute,
    preferenceRoute,
    scriptRoutes,
    searxngRoute,
    snapshotRoute,
  ]) {
    app.register(async (scope: Api) => add(scope, context))
  }
}
