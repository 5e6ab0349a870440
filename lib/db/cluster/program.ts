import { type ChildProcess, spawn, spawnSync } from 'node:child_process'
import {
  chmodSync,
  closeSync,
  cpSync,
  lchownSync,
  mkdtempSync,
  openSync,
  readdirSync,
  rmSync,
  statSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Binaries } from './binaries.ts'

/** Postgres refuses to run as root, so root runs it as `nobody`. */
const NOBODY = 65534
const asRoot = process.getuid?.() === 0

type Account = { uid?: number; gid?: number }

/** Under root, Postgres runs as the folder's owner. One that root made or copied is given to `nobody`. */
function accountFor(folder: string): Account {
  if (!asRoot) return {}
  if (statSync(folder).uid === 0) {
    const inside = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    for (const path of [...inside, '.']) lchownSync(join(folder, path), NOBODY, NOBODY)
  }
  const { uid, gid } = statSync(folder)
  return { uid, gid }
}

/** Programs under a private folder such as /root are copied to where `nobody` can run them. */
function reachableFolder({ folder }: Binaries, account: Account, copies: string[]): string {
  if (!asRoot) return folder
  const probe = spawnSync(join(folder, 'postgres'), ['--version'], { ...account, cwd: '/' })
  if (probe.status === 0) return folder
  const copy = mkdtempSync(join(tmpdir(), 'lanshan-postgres-'))
  copies.push(copy)
  for (const part of ['bin', 'lib', 'share']) {
    cpSync(join(dirname(folder), part), join(copy, part), {
      recursive: true,
      verbatimSymlinks: true,
    })
  }
  chmodSync(copy, 0o755)
  return join(copy, 'bin')
}

/**
 * Runs `initdb` or `postgres` on the cluster in `folder`, in a process group of its own so that
 * Ctrl-C reaches it only through Lanshan. `nobody` may be unable to walk the path to the folder,
 * so under root it gets the folder as descriptor 3; `args` is given the name to use for it.
 */
export function spawnProgram(
  binaries: Binaries,
  program: 'initdb' | 'postgres',
  folder: string,
  args: (folder: string) => string[],
  log: string,
): ChildProcess {
  const copies: string[] = []
  const account = accountFor(folder)
  const path = join(reachableFolder(binaries, account, copies), program)
  const descriptors = [openSync(log, 'w', 0o600), openSync(folder, 'r')]
  const name = asRoot && process.platform === 'linux' ? '/proc/self/fd/3' : folder
  const child = spawn(path, args(name), {
    ...account,
    cwd: '/',
    detached: true,
    env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' } as unknown as NodeJS.ProcessEnv,
    stdio: ['ignore', descriptors[0], ...descriptors],
  })
  for (const descriptor of descriptors) closeSync(descriptor)
  child.once('exit', () => {
    for (const copy of copies) rmSync(copy, { recursive: true, force: true })
  })
  return child
}
