import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fail, succeeds } from './run.js'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']

/** A Chromium on the PATH. Without one, Playwright uses the browser that it downloads. */
export function systemBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
}

function installFromApt() {
  const [program, ...before] = process.getuid?.() === 0 ? ['apt-get'] : ['sudo', '-n', 'apt-get']
  const apt = (...args) => succeeds(program, [...before, '-qq', ...args])
  if (!apt('update')) return false
  return apt('install', '-y', '--no-install-recommends', 'chromium', 'fonts-noto-cjk')
}

/** Debian's Chromium where we may install it, since it brings its libraries; else Playwright's. */
export async function installBrowser() {
  const { chromium } = await import('playwright-core')
  if (systemBrowser() || existsSync(chromium.executablePath())) return
  console.error('Installing Chromium…')
  // Ubuntu's package of that name only points to a snap.
  const debian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))
  if (debian && installFromApt()) return
  if (succeeds('playwright', ['install', 'chromium'])) return
  fail('Chromium could not be downloaded: install it, so that `chromium` is on the PATH.')
}
