import { segmentStore } from '../lib/pipeline/services.ts'
import type { Context } from '../lib/runtime/context.ts'

/** Removes the files that a crash left behind. Those that a merge replaces go at once. */
export async function tidySegments(context: Context): Promise<void> {
  await (await context.use(segmentStore)).tidy()
}
