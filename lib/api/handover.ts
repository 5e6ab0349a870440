import type { WebServices } from './web-services.ts'

// Next bundles its own copy of whatever a page imports, and a bundled native module breaks once
// the package is installed elsewhere. So the server's live objects cross over on `globalThis`.
const shared = globalThis as { lanshan?: WebServices }

export function handOver(services: WebServices): void {
  shared.lanshan = services
}

export function webServices(): WebServices {
  if (!shared.lanshan) throw new Error('Pages are served by `lanshan start`, not by `next start`.')
  return shared.lanshan
}
