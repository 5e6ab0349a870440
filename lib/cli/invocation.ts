import type { Context } from '../runtime/context.ts'
import type { Output } from './output.ts'

/** What a command's `run` is given. */
export interface Invocation<Options = object> {
  args: string[]
  options: Options & { json?: boolean }
  output: Output
  /** Starts or joins the database on the first call. It is closed when the command ends. */
  context(): Promise<Context>
}

export interface Command {
  /** The name and arguments, as commander reads them: `search <query...>`. */
  usage: string
  summary: string
  /** Flags and their description: `['--limit <count>', 'how many results']`. */
  options?: [flags: string, description: string][]
  /** Keeps running after `run` returns, until it is stopped. */
  serves?: boolean
  /** Commands are loaded only when run, which keeps `--help` quick. */
  load(): Promise<{ run(invocation: Invocation<never>): Promise<void> }>
}
