import { verifyBackupFile } from '../../backup/reader.ts'
import { restore } from '../../backup/restore.ts'
import { indexPending } from '../../pipeline/indexer.ts'
import type { Invocation } from '../invocation.ts'

export async function run({
  args: [path],
  options,
  output,
  context,
}: Invocation<{ force?: boolean }>): Promise<void> {
  output.progress('Checking the backup')
  await verifyBackupFile(path)
  const opened = await context()
  await restore(opened, path, {
    force: options.force,
    onTable: (table) => output.progress(`Restoring ${table}`),
  })
  const pages = await opened.prisma.page.count()
  output.progress(`Indexing ${pages} pages`)
  await indexPending(opened)
  output.result({ file: path, pages }, `Restored ${path} (pages: ${pages}).`)
}
