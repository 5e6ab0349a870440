import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { backUp } from '../../backup/backup.ts'
import { loadConfig } from '../../config/config.ts'
import { clusterFolder } from '../../db/cluster/cluster.ts'
import type { Invocation } from '../invocation.ts'

export async function run({ args: [path], output, context }: Invocation): Promise<void> {
  const { databaseUrl, dataDir } = loadConfig()
  // Run from the wrong folder, this would otherwise replace a good backup with an empty one.
  if (!databaseUrl && !existsSync(clusterFolder(dataDir))) {
    throw new Error(`There is nothing to back up in ${dataDir}: set LANSHAN_DATA.`)
  }
  const file = resolve(path)
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    throw new Error(`${path} is not a file: name the file to write.`)
  }
  try {
    accessSync(dirname(file), constants.W_OK)
  } catch {
    throw new Error(`The folder ${dirname(file)} does not exist or cannot be written to.`)
  }
  const { pages, seeds } = await backUp(await context(), file, (table) => output.progress(`Copying ${table}`))
  const bytes = statSync(file).size
  output.result(
    { file, bytes, pages, seeds },
    `Backed up to ${path} (pages: ${pages}, seeds: ${seeds}, ${(bytes / 1e6).toFixed(1)} MB).`,
  )
}
