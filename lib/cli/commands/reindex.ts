import { indexPending, openIndexer, workWhile } from '../../pipeline/indexer.ts'
import { reindexProgress, requestReindex } from '../../pipeline/reindex.ts'
import { listSegments } from '../../pipeline/segments.ts'
import type { Invocation } from '../invocation.ts'

export async function run({ output, context: open }: Invocation): Promise<void> {
  const context = await open()
  const { sql } = context
  await requestReindex(sql)
  await workWhile(await context.use(openIndexer), 'upkeep', async () => {
    const { done, total } = await reindexProgress(sql)
    output.progress(`${done} of ${total} pages indexed again`)
    return (await listSegments(sql)).some((segment) => segment.condition !== 'sound')
  })
  await indexPending(context)
  const documents = (await listSegments(sql)).reduce((sum, s) => sum + s.documents - s.deleted, 0)
  output.result({ documents }, `The index was rebuilt. Pages: ${documents}.`)
}
