import { superviseWorker } from '../../../workers/supervise.ts'
import { listen } from '../../api/listen.ts'
import type { Invocation } from '../invocation.ts'
import { announce } from './web.ts'

export async function run({ context, output }: Invocation): Promise<void> {
  const opened = await context()
  const url = await listen(opened)
  superviseWorker(opened)
  await announce(opened, url, output)
}
