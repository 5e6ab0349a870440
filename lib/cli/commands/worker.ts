import { superviseWorker } from '../../../workers/supervise.ts'
import type { Invocation } from '../invocation.ts'

export async function run({ context, output }: Invocation): Promise<void> {
  superviseWorker(await context())
  output.result({ role: 'worker' }, 'The Lanshan worker is running.')
}
