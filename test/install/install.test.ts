// These install the last commit from the registry up, which takes minutes: `npm run test:install`.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { beforeAll, expect, test, vi } from 'vitest'
import { packageRoot } from '../../lib/config/package-root.ts'
import { readSecret } from '../../lib/config/secret.ts'
import { readPostmaster } from '../../lib/db/cluster/postmaster.ts'
import { tempFolder } from '../harness/folder.ts'
import { expectHandbookIn, serveHandbook } from '../harness/handbook.ts'
import { spawnProgram, whenRunning } from '../harness/product.ts'
import { until } from '../harness/wait.ts'

const TIMEOUT_MS = 900_000
vi.setConfig({ testTimeout: TIMEOUT_MS })

const SECRET = randomUUID()
let clone: string

async function run(command: string[], folder: string) {
  const { code, stdout, stderr } = await spawnProgram(command, {}, folder).finished
  expect(code, stdout + stderr).toBe(0)
  return stdout
}

async function expectToServeHandbook(command: string[], folder: string) {
  const site = await serveHandbook()
  const running = spawnProgram([...command, site.url], {}, folder)
  const data = join(folder, 'lanshan-data')
  const product = await whenRunning(running, { LANSHAN_DATA: data }, TIMEOUT_MS)
  await expectHandbookIn(product)
  const page = await (await fetch(`${product.url}/s?wd=防火墙`)).text()
  expect(page).toMatch(/<(em|mark)[^>]*>防火墙</)
  const stylesheet = /href="([^"]+\.css[^"]*)"/.exec(page)?.[1]
  for (const path of ['/', '/admin', stylesheet]) expect((await fetch(product.url + path)).status).toBe(200)
  await product.stop()
  await until(() => !readPostmaster(join(data, 'postgres')), 'Postgres to stop')
}

async function expectToInstall(source: string) {
  const folder = join(tempFolder(), '我的 search')
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), '{}')
  await run(['npm', 'install', source], folder)
  await run(['node', '-e', "import('lanshan/engine').then((engine) => engine.openSearcher([]))"], folder)
  await expectToServeHandbook(['npx', 'lanshan', 'start'], folder)
}

beforeAll(async () => {
  clone = join(tempFolder(), '阑珊 clone')
  await run(['git', 'clone', '--quiet', packageRoot, clone], packageRoot)
  writeFileSync(join(clone, '.env'), `AWS_SECRET_ACCESS_KEY=${SECRET}\n`)
})

test('npm start in a fresh clone serves a site', () => expectToServeHandbook(['npm', 'start', '--'], clone))

test('the packed tarball serves a site, and holds no data, secret or test', async () => {
  const folder = tempFolder()
  await run(['npm', 'pack', '--pack-destination', folder], clone)
  const tarball = join(folder, readdirSync(folder)[0])
  expect(await run(['tar', 'tzf', tarball], folder)).not.toMatch(
    /lanshan-data|\.env$|\.test\.|\.next\/cache/m,
  )
  const packed = gunzipSync(readFileSync(tarball))
  const generated = ['admin-token', 'postgres-password'].map((name) =>
    readSecret(join(clone, 'lanshan-data'), name),
  )
  expect([SECRET, ...generated].filter((secret) => packed.includes(secret))).toEqual([])
  await expectToInstall(tarball)
})

test('an install from a git address serves a site', () =>
  expectToInstall(`git+${pathToFileURL(packageRoot)}`))
