import {
  BasicCrawler,
  Configuration,
  EventManager,
  Log,
  LogLevel,
  Request,
  type RequestProvider,
} from '@crawlee/basic'

/** Where a spider gets its work. */
export interface TaskSource<Task> {
  /** Resolves once there is a task to take, or with false when there will be no more. */
  ready(): Promise<boolean>
  take(): Task | undefined
}

/** Longer than the fetcher's, the renderer's and the pacer's own limits together, so theirs decide. */
const HANDLER_TIMEOUT_SECONDS = 3600

/** Crawlee's own event manager runs `ps` every second for each crawler, to feed an autoscaler that we pin. */
class QuietEvents extends EventManager {}

/** Runs a Crawlee crawler over a source until it is dry. The first error of `handle` ends it. */
export async function runSpider<Task extends { id: number; url: string }>(
  source: TaskSource<Task>,
  concurrency: number,
  handle: (task: Task) => Promise<void>,
): Promise<void> {
  const tasks = new WeakMap<Request, Task>()
  const errors: unknown[] = []
  const isDry = async (): Promise<boolean> => errors.length > 0 || !(await source.ready())
  // The part of the interface that a crawler uses when it neither retries nor adds requests itself.
  const frontier: Partial<RequestProvider> = {
    addRequest: () => Promise.reject(new Error('Addresses are added through the frontier.')),
    isEmpty: isDry,
    isFinished: isDry,
    getTotalCount: () => 0,
    markRequestHandled: async () => null,
    fetchNextRequest: async (): Promise<Request<never> | null> => {
      const task = source.take()
      if (!task) return null
      // Crawlee's own key would drop a trailing slash, and take two pages for one.
      const request = new Request<never>({ url: task.url, uniqueKey: task.url })
      tasks.set(request, task)
      return request
    },
  }
  const config = new Configuration({ persistStorage: false, purgeOnStart: false, memoryMbytes: 1024 })
  // biome-ignore lint/correctness/useHookAtTopLevel: not a React hook
  config.useEventManager(new QuietEvents(config))
  const crawler = new BasicCrawler(
    {
      requestQueue: frontier as RequestProvider,
      requestHandler: ({ request }) =>
        handle(tasks.get(request) as Task).catch((error) => void errors.push(error)),
      requestHandlerTimeoutSecs: HANDLER_TIMEOUT_SECONDS,
      minConcurrency: concurrency,
      maxConcurrency: concurrency,
      maxRequestRetries: 0,
      useSessionPool: false,
      statisticsOptions: { persistenceOptions: { enable: false } },
      log: new Log({ level: LogLevel.OFF }),
    },
    config,
  )
  // Each running crawler listens for SIGINT.
  process.setMaxListeners(process.getMaxListeners() + 1)
  await crawler.run().finally(() => process.setMaxListeners(process.getMaxListeners() - 1))
  if (errors.length > 0) throw errors[0]
}
