/** A queue's name, typed with what its jobs carry: ids, never data. */
export interface QueueName<Data> {
  readonly name: string
  readonly data?: Data
}

export function defineQueue<Data>(name: string): QueueName<Data> {
  return { name }
}

export interface JobOptions {
  /** At most one job with this key waits. One added while it runs is run after it. */
  key?: string
  delayMs?: number
  /** Lower runs sooner; jobs without one come first. */
  priority?: number
}

export interface QueueCounts {
  waiting: number
  active: number
  delayed: number
}

export interface Queues {
  /** Fails unless the queues' server can be used. Otherwise it is first tried by the first call. */
  connect(): Promise<void>
  add<Data>(queue: QueueName<Data>, data: Data, options?: JobOptions): Promise<void>
  counts(queue: QueueName<unknown>): Promise<QueueCounts>
  /** Handles the queue's jobs until the returned function is called, which awaits running ones. */
  consume<Data>(
    queue: QueueName<Data>,
    concurrency: number,
    handle: (data: Data) => Promise<void>,
  ): Promise<() => Promise<void>>
  /** Drops every job, running or not. */
  clear(queue: QueueName<unknown>): Promise<void>
  close(): Promise<void>
}
