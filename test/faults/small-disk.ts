import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { type CliProcess, spawnProgram } from '../harness/product.ts'
import { until } from '../harness/wait.ts'

export interface SmallDisk {
  /** Put before a command, runs it where the disk is mounted. */
  enter: string[]
  /** The mounted folder, as this process can reach it. */
  outside: string
  fill(): void
  free(): void
}

/** A real file system of a few megabytes on `folder`, mounted in a Linux namespace that ends with the test. */
export async function mountSmallDisk(folder: string, megabytes: number): Promise<SmallDisk> {
  const root = process.getuid?.() === 0
  const unshare = ['unshare', '--mount', ...(root ? [] : ['--user', '--map-current-user', '--keep-caps'])]
  const script = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo mounted && exec cat`
  const holder: CliProcess = spawnProgram([...unshare, 'sh', '-c', script, folder], {})
  await until(() => {
    if (holder.child.exitCode !== null) throw new Error(`Cannot mount a small disk: ${holder.output()}`)
    return holder.output().includes('mounted')
  })
  const { pid } = holder.child
  const outside = `/proc/${pid}/root${folder}`
  const filler = join(outside, 'filler')
  return {
    enter: ['nsenter', `--target=${pid}`, '--mount', ...(root ? [] : ['--user', '--preserve-credentials'])],
    outside,
    fill(): void {
      try {
        for (const block = Buffer.alloc(1 << 20); ; ) appendFileSync(filler, block)
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error
      }
    },
    free: () => rmSync(filler),
  }
}
