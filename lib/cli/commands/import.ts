import { assertReadable, importPath } from '../../pipeline/import/files.ts'
import { isAddress } from '../../pipeline/import/record.ts'
import type { FileReport } from '../../pipeline/import/report.ts'
import { indexDuring } from '../../pipeline/indexer.ts'
import type { Invocation } from '../invocation.ts'

export async function run({
  args,
  options,
  output,
  context: open,
}: Invocation<{ baseUrl?: string }>): Promise<void> {
  const { baseUrl } = options
  if (baseUrl !== undefined && !isAddress(baseUrl)) {
    throw new Error('--base-url must be a whole address, such as https://example.org/docs/.')
  }
  for (const path of args) await assertReadable(path)
  const context = await open()
  const total: FileReport = { accepted: 0, rejected: [], rejectedTotal: 0 }

  function onProgress(path: string, pages: number): void {
    context.signal.throwIfAborted()
    output.progress(`${path}: ${pages} pages stored`)
  }

  function add({ accepted, rejected, rejectedTotal }: FileReport): void {
    if (!output.json) {
      for (const { file, line, url, error } of rejected)
        output.warn(`${url ?? `${file}, line ${line}`}: ${error}`)
    }
    total.accepted += accepted
    total.rejected = total.rejected.concat(rejected)
    total.rejectedTotal += rejectedTotal
  }

  await indexDuring(context, async () => {
    for (const path of args)
      for await (const report of importPath(context.sql, path, baseUrl, onProgress)) add(report)
    output.progress(`${total.accepted} pages stored; indexing the last of them`)
  })

  const { accepted, rejected, rejectedTotal } = total
  output.result(
    total,
    `Pages imported: ${accepted}.${rejectedTotal > 0 ? ` Rejected: ${rejectedTotal}.` : ''}`,
  )
  if (accepted === 0) throw new Error(`Nothing was imported. ${rejected[0]?.error ?? 'No page was found.'}`)
}
