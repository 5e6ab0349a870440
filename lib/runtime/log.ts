import { destination, type Logger, pino, stdTimeFunctions } from 'pino'
import { describeError } from './describe-error.ts'

/** Only these fields are kept: clients hang addresses, passwords and rows on their errors. */
function serializeError(error: unknown): object {
  const { name, code, stack } = Object(error) as NodeJS.ErrnoException
  return { type: name, code, message: describeError(error), stack }
}

/** JSON lines on stderr, which leaves stdout to a command's result. */
export function createLog(level: string): Logger {
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: serializeError, error: serializeError },
    },
    destination({ fd: 2, sync: true }),
  )
}
