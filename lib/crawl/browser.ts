import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import type { Browser } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'
const ARGUMENTS = [
  // No name or address resolves, so whatever slips past the routes (a WebSocket, a prefetch) goes nowhere.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-gpu',
  '--js-flags=--max-old-space-size=512',
]

export class NoBrowserError extends Error {
  override readonly name = 'NoBrowserError'

  constructor() {
    const { version } = createRequire(import.meta.url)('playwright-core/package.json')
    super(
      'The page is empty without JavaScript, and no browser is installed to run it. ' +
        `Install one with: npx playwright-core@${version} install --with-deps chromium`,
    )
  }
}

/** Starts a Chromium that has no network of its own: the given one, the system's, or Playwright's. */
export async function launchBrowser(path?: string): Promise<Browser> {
  const { chromium } = await import('playwright-core')
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  const installed = [...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))), MAC_CHROME]
  const executablePath = (path ? [path] : [...installed, chromium.executablePath()]).find(existsSync)
  if (!executablePath) throw new NoBrowserError()
  const options = {
    executablePath,
    args: ARGUMENTS,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  }
  if (process.getuid?.() === 0) return chromium.launch(options)
  // Containers and some distributions deny the namespaces that Chromium's sandbox needs.
  return chromium.launch({ ...options, chromiumSandbox: true }).catch(() => chromium.launch(options))
}
