// These scripts run before anything is installed, so they are plain JavaScript on Node alone.
import { spawnSync } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

/** Runs a program, or one of the package's tools, and says whether it succeeded. */
export function succeeds(program, args, options = {}) {
  const PATH = join(root, 'node_modules/.bin') + delimiter + process.env.PATH
  const env = { ...process.env, PATH, DEBIAN_FRONTEND: 'noninteractive', ...options.env }
  // Stdout belongs to the caller, which may be `npm pack --json` or `npm start -- --json`.
  const stdio = ['ignore', 2, 2]
  return spawnSync(program, args, { cwd: root, stdio, ...options, env }).status === 0
}

export function fail(message) {
  console.error(`lanshan: ${message}`)
  process.exit(1)
}

export function run(program, args, options) {
  if (!succeeds(program, args, options)) fail(`\`${[program, ...args].join(' ')}\` failed.`)
}
