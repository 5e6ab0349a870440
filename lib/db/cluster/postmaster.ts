import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export interface Postmaster {
  pid: number
  port: number
  ready: boolean
  /** False when the pid now belongs to a zombie, a stranger or the server of a copied folder. */
  ours: boolean
}

/** Put on the server's command line, to tell it from any other process with the same pid. */
export function clusterName(folder: string): string {
  return `lanshan-${statSync(folder).ino}-db`
}

/** The live process that the cluster's lock file names, if there is one. */
export function readPostmaster(folder: string): Postmaster | undefined {
  try {
    const lines = readFileSync(join(folder, 'postmaster.pid'), 'utf8').split('\n')
    const pid = Number(lines[0])
    if (!(pid > 0)) return undefined
    process.kill(pid, 0)
    const ours =
      !existsSync('/proc/self') || readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(clusterName(folder))
    return { pid, port: Number(lines[3]), ready: lines[7]?.trim() === 'ready', ours }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT' || code === 'ESRCH' || code === 'EPERM') return undefined
    throw error
  }
}
