import { job, sweep, type Task } from './task.ts'

/** Everything that a worker process does. */
export const tasks: Task[] = [
  // One entry for each queue and sweep.
]
