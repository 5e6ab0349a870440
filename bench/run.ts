// npm run bench [-- NAME ARGUMENTS…] runs bench/NAME.ts, by default the engine beside Lucene.
import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const [first = '--', ...rest] = process.argv.slice(2)
const [name, options] = first.startsWith('-') ? ['engine', process.argv.slice(2)] : [first, rest]
const path = (benchmark: string): string => join(import.meta.dirname, `${benchmark}.ts`)

// A benchmark is a file that gives its own command; the others are their parts.
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -'.ts'.length))
  .filter((each) => readFileSync(path(each), 'utf8').includes(`npm run bench -- ${each}`))

if (names.includes(name)) {
  const run = spawnSync(process.execPath, [...process.execArgv, path(name), ...options], { stdio: 'inherit' })
  process.exitCode = run.status ?? 1
} else {
  console.error(`There is no benchmark "${name}". Choose from: ${names.join(', ')}`)
  process.exitCode = 2
}
