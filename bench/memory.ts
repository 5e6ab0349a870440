import { readFileSync } from 'node:fs'
import { processTree } from './process-tree.ts'

/** Of a process and its descendants. Rss counts a shared page in each of them; Pss divides it among them. */
export function megabytes(root: number, kind: 'Rss' | 'Pss'): number {
  let kilobytes = 0
  for (const { pid } of processTree(root)) {
    try {
      const rollup = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8')
      kilobytes += Number(new RegExp(`^${kind}: +(\\d+)`, 'm').exec(rollup)?.[1] ?? 0)
    } catch {
      // It exited after the tree was read.
    }
  }
  return Math.round((kilobytes * 1024) / 1e6)
}
