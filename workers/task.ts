import type { QueueName } from '../lib/queue/queue.ts'
import type { Context } from '../lib/runtime/context.ts'

/** Handles a queue's jobs. A job may run twice, and one that fails is found again by a sweep. */
export interface Job<Data = never> {
  kind: 'job'
  name: string
  concurrency: number
  /** Whether to load it as the worker starts. */
  eager?: boolean
  /** Otherwise called at the first job, so that an idle worker stays small. */
  load(): Promise<(context: Context, data: Data) => Promise<unknown>>
}

/** Looks in Postgres for due work: at start, then at an interval, in every worker process. */
export interface Sweep {
  kind: 'sweep'
  name: string
  everyMs: number
  load(): Promise<(context: Context) => Promise<unknown>>
}

export type Task = Job | Sweep

export function job<Data>(queue: QueueName<Data>, settings: Omit<Job<Data>, 'kind' | 'name'>): Task {
  return { kind: 'job', name: queue.name, ...settings }
}

export function sweep(name: string, settings: Pick<Sweep, 'everyMs' | 'load'>): Task {
  return { kind: 'sweep', name, ...settings }
}
