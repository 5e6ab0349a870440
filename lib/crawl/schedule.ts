import { CronExpressionParser } from 'cron-parser'
import { InvalidSeedError } from './typed-url.ts'

/** When a cron schedule next fires, in this machine's time zone. */
export function nextRun(schedule: string, after = new Date()): Date {
  try {
    if (!/^(?:@\w+|\S+(?:\s+\S+){4})$/.test(schedule) || schedule === '@secondly')
      throw new Error('it needs five fields')
    return CronExpressionParser.parse(schedule, { currentDate: after }).next().toDate()
  } catch (error) {
    throw new InvalidSeedError(
      `The schedule is not a cron line such as "0 3 * * *": ${(error as Error).message}.`,
    )
  }
}
