import { type Environment, parseConfig } from '../../lib/config/config.ts'
import type { Context } from '../../lib/runtime/context.ts'
import { openContext } from '../../lib/runtime/open-context.ts'
import { onCleanUp } from './cleanup.ts'
import { completeEnvironment } from './database.ts'

export { testEnvironment } from './database.ts'

/** A context on a fresh database and data folder, unless `env` names its own. */
export async function testContext(env: Environment = {}): Promise<Context> {
  const context = await openContext(parseConfig(await completeEnvironment(env)))
  onCleanUp(() => context.close())
  return context
}
