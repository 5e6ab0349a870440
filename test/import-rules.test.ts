import { spawnSync } from 'node:child_process'
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { packageRoot } from '../lib/config/package-root.ts'
import { tempFolder } from './harness/folder.ts'

const ALLOWED: Record<string, string[]> = {
  text: [],
  index: ['text'],
  query: ['text', 'index'],
  search: ['text', 'index', 'query'],
  extract: ['text'],
  graph: [],
  crawl: ['extract'],
  config: [],
  db: ['config'],
  queue: [],
}

test('the linter refuses exactly the imports that go against the layers', () => {
  const folder = tempFolder()
  copyFileSync(join(packageRoot, 'biome.json'), join(folder, 'biome.json'))
  const forbidden: string[] = []
  function plant(path: string, specifier: string, allowed: boolean) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), `export { x } from '${specifier}'\n`)
    if (!allowed) forbidden.push(path)
  }
  for (const [layer, allowed] of Object.entries(ALLOWED)) {
    for (const target of [...Object.keys(ALLOWED), 'runtime', 'api'].filter((name) => name !== layer)) {
      plant(`lib/${layer}/${target}.ts`, `../${target}/x.ts`, allowed.includes(target))
      plant(`lib/${layer}/inner/${target}.ts`, `../../${target}/x.ts`, allowed.includes(target))
    }
    plant(`lib/${layer}/inner/parent.ts`, '../x.ts', true)
    plant(`lib/${layer}/facade.ts`, '../engine.ts', false)
    plant(`lib/${layer}/worker.ts`, '../../workers/x.ts', false)
  }

  const { stdout } = spawnSync(
    join(packageRoot, 'node_modules/.bin/biome'),
    ['lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none', 'lib'],
    { cwd: folder, encoding: 'utf8' },
  )
  const refused = [...stdout.matchAll(/noRestrictedImports,file=[^,]*?(lib\/[^,]+)/g)]
  expect(refused.map(([, path]) => path).sort()).toEqual(forbidden.sort())
})
