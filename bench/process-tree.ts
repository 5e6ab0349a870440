import { readdirSync, readFileSync } from 'node:fs'

const TICKS_PER_SECOND = 100
const PAGE_BYTES = 4096

export interface ProcessUse {
  pid: number
  name: string
  /** Its own, and that of the children it has seen exit. */
  cpuSeconds: number
  residentBytes: number
}

/** A process and all its descendants, read from Linux's /proc. */
export function processTree(root: number): ProcessUse[] {
  const all = readdirSync('/proc').flatMap((entry) => (/^\d+$/.test(entry) ? readProcess(Number(entry)) : []))
  const tree = all.filter(({ pid }) => pid === root)
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid))
  return tree
}

export function cpuSeconds(root: number, name?: string): number {
  return processTree(root).reduce(
    (sum, use) => sum + (use.name === (name ?? use.name) ? use.cpuSeconds : 0),
    0,
  )
}

function readProcess(pid: number): (ProcessUse & { parent: number })[] {
  try {
    const [, name, rest] = /\((.*)\) (.*)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8')) as string[]
    const fields = rest.split(' ').map(Number)
    const ticks = fields[11] + fields[12] + fields[13] + fields[14]
    return [
      {
        pid,
        name,
        parent: fields[1],
        cpuSeconds: ticks / TICKS_PER_SECOND,
        residentBytes: fields[21] * PAGE_BYTES,
      },
    ]
  } catch {
    // It exited after the folder was listed.
    return []
  }
}
