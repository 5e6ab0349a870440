import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fail, root, run } from './run.js'

function packagesIn(lockFile) {
  return JSON.parse(readFileSync(join(root, lockFile), 'utf8')).packages
}

/** Installs the locked dependencies unless they are there. */
export function install() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Node 20.19 or newer is needed; this is ${process.version}.`)
  }
  // npm writes this record last, so an interrupted install has none.
  const record = 'node_modules/.package-lock.json'
  const installed = existsSync(join(root, record)) ? packagesIn(record) : undefined
  const outdated = ([path, { version, optional }]) =>
    path && !optional && installed[path]?.version !== version
  if (installed && !Object.entries(packagesIn('package-lock.json')).some(outdated)) return
  console.error('Installing dependencies…')
  const flags = ['--include=dev', '--no-audit', '--no-fund', '--loglevel=error']
  run('npm', [...(installed ? ['install', '--no-save'] : ['ci']), ...flags])
}
