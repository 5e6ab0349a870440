import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './run.js'

const SOURCES = ['app', 'pages', 'lib', 'workers', 'public', 'prisma']
const SETTINGS = /^(package-lock\.json|tsconfig.*\.json|(next|postcss|prisma)\.config\.\w+)$/
const NOT_SOURCE = /\.test\.tsx?$|^lib\/db\/generated\//
const pagesDir = join(root, process.env.LANSHAN_NEXT_DIR ?? '.next')
const stamp = join(pagesDir, 'SOURCES_HASH')

function filesUnder(folder) {
  return readdirSync(join(root, folder), { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => statSync(join(root, path)).isFile())
}

/** Of contents rather than times, which git and npm do not keep. */
function hashSources() {
  const hash = createHash('sha256')
  const settings = readdirSync(root).filter((name) => SETTINGS.test(name))
  for (const path of [...SOURCES.flatMap(filesUnder), ...settings].sort()) {
    if (!NOT_SOURCE.test(path)) hash.update(path).update(readFileSync(join(root, path)))
  }
  return hash.digest('hex')
}

/** The compiler leaves the output of a deleted source behind, where it would be packed. */
function removeOrphans() {
  for (const path of filesUnder('dist')) {
    const source = /^dist\/(.+?)\.(js|d\.ts)$/.exec(path)?.[1]
    if (source && !existsSync(join(root, `${source}.ts`))) rmSync(join(root, path))
  }
}

/** Builds the database client, dist/ and the pages, unless they are built from these sources. */
export function build() {
  const hash = hashSources()
  const outputs = [stamp, join(root, 'dist/lib/cli/main.js'), join(root, 'lib/db/generated')]
  if (outputs.every(existsSync) && readFileSync(stamp, 'utf8') === hash) return
  console.error('Building Lanshan…')
  for (const step of ['generate', 'compile', 'build:pages']) run('npm', ['run', '--silent', step])
  removeOrphans()
  writeFileSync(stamp, hash)
}
