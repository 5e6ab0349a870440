import { checkIndex } from '../../pipeline/check.ts'
import { openIndexer } from '../../pipeline/indexer.ts'
import type { Invocation } from '../invocation.ts'

export async function run({ output, context }: Invocation): Promise<void> {
  const indexer = await openIndexer(await context())
  const { documents, total, problems } = await checkIndex(indexer, (report) =>
    output.progress(`${report.done} of ${report.total} segments checked`),
  )
  const ok = problems.length === 0
  const text = ok ? `The index is sound. Pages: ${documents}. Segments: ${total}.` : problems.join('\n')
  output.result({ ok, documents, segments: total, problems }, text)
  if (!ok)
    throw new Error(
      `Problems found: ${problems.length}. A running Lanshan repairs them, as does its next start.`,
    )
}
