import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { packageRoot } from '../../config/package-root.ts'
import { SCRIPTS } from '../../portal/scripts.ts'
import type { Api } from '../api.ts'
import { SITE_ROUTE } from './request.ts'

/** The pages ask for these with the id of their build, so a browser may keep them for good. */
export function scriptRoutes(app: Api): void {
  for (const name of SCRIPTS) {
    app.get(`/scripts/${name}`, SITE_ROUTE, async (_request, reply) => {
      const script = await readFile(join(packageRoot, 'dist/lib/portal/browser', name))
      return reply
        .type('text/javascript; charset=utf-8')
        .header('cache-control', 'public, max-age=31536000, immutable')
        .send(script)
    })
  }
}
