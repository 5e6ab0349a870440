import { readFile } from 'node:fs/promises'
import { SCRIPTS } from '../../portal/scripts.ts'
import type { Api } from '../api.ts'
import { SITE_ROUTE } from './request.ts'

/** The pages ask for these with the id of their build, so a browser may keep them for good. */
export function scriptRoutes(app: Api): void {
  for (const name of SCRIPTS) {
    app.get(`/scripts/${name}`, SITE_ROUTE, async (_request, reply) => {
      const script = await readFile(new URL(`../../portal/browser/${name}`, import.meta.url))
      return reply
        .type('text/javascript; charset=utf-8')
        .header('cache-control', 'public, max-age=31536000, immutable')
        .send(script)
    })
  }
}
