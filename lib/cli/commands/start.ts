import { superviseWorker } from '../../../workers/supervise.ts'
import { listen } from '../../api/listen.ts'
import { parseTypedUrl } from '../../crawl/typed-url.ts'
import { addSeeds } from '../../frontier/add-seeds.ts'
import type { Invocation } from '../invocation.ts'
import { announce } from './web.ts'

export async function run({ args, context, output }: Invocation): Promise<void> {
  // A mistyped address is reported before a database is started.
  for (const typed of args) parseTypedUrl(typed)
  const opened = await context()
  const url = await listen(opened)
  superviseWorker(opened)
  await addSeeds(opened, args)
  await announce(opened, url, output)
}
