#!/usr/bin/env node
import { createRequire } from 'node:module'
import { program } from 'commander'
import { commands } from './commands.ts'
import { execute } from './execute.ts'

const { version, description } = createRequire(import.meta.url)('lanshan/package.json')

program
  .name('lanshan')
  .description(description)
  .version(version)
  .configureOutput({
    outputError: (text, write) =>
      write(
        `lanshan: ${text
          .replace(/^error: /, '')
          .trim()
          .replaceAll('\n', ' ')}\n`,
      ),
  })

for (const command of commands) {
  const parser = program.command(command.usage).description(command.summary)
  for (const [flags, text] of command.options ?? []) parser.option(flags, text)
  parser.option('--json', 'print JSON')
  parser.action(() => execute(command, parser.args, parser.opts()))
}

await program.parseAsync()
