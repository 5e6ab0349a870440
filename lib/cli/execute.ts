import type { Context } from '../runtime/context.ts'
import { describeError } from '../runtime/describe-error.ts'
import { stopRequested } from '../runtime/stop-request.ts'
import type { Command } from './invocation.ts'
import { Output } from './output.ts'

/** What shells report for a program ended by Ctrl-C. */
const INTERRUPTED = 130

async function open(command: Command): Promise<Context> {
  const [{ loadConfig }, { openContext }] = await Promise.all([
    import('../config/config.ts'),
    import('../runtime/open-context.ts'),
  ])
  const config = loadConfig()
  // A service's log tells its story; a terminal shows only what needs attention.
  if (command.serves && !process.stderr.isTTY) config.logLevel ??= 'info'
  const context = await openContext(config)
  if (command.serves && config.redisUrl) {
    await context.queues.connect().catch(async (error) => {
      await context.close()
      throw error
    })
  }
  return context
}

function flush(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve))
}

/** Runs a command, closes what it opened and exits. A failure is one line on stderr. */
export async function execute(command: Command, args: string[], options: { json?: boolean }): Promise<never> {
  const output = new Output(options.json === true)
  let opening: Promise<Context> | undefined
  const stop = stopRequested()
  // The reader of a pipe has left, as `head` does. A server goes on without it.
  const readerLeft = new Promise((resolve) => process.stdout.on('error', resolve))

  async function run(): Promise<void> {
    const context = (): Promise<Context> => (opening ??= open(command))
    await (await command.load()).run({ args, options: options as never, output, context })
  }

  try {
    if (command.serves) await Promise.race([run().then(() => stop), stop])
    else await Promise.race([run(), readerLeft, stop.then(() => (process.exitCode = INTERRUPTED))])
  } catch (error) {
    output.warn(`lanshan: ${describeError(error)}`)
    if (process.env.LANSHAN_LOG_LEVEL === 'debug') output.warn(String((error as Error).stack))
    process.exitCode = 1
  }
  output.clearProgress()
  const context = await opening?.catch(() => undefined)
  await context?.close()
  if (command.serves && !process.exitCode) context?.log.info('Stopped')
  await Promise.all([flush(process.stdout), flush(process.stderr)])
  process.exit()
}
