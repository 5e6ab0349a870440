import { type Portal, portalService } from '../portal/portal.ts'
import type { Context } from '../runtime/context.ts'

/** What the pages use of the server that hosts them. */
export interface WebServices {
  context: Context
  portal: Portal
}

/** Opened before the server listens, so that its first answer is already a search's. */
export async function openWebServices(context: Context): Promise<WebServices> {
  return {
    context,
    portal: await context.use(portalService),
  }
}
