import type { Command } from './invocation.ts'

/** In the order that `lanshan --help` lists them. */
export const commands: Command[] = [
  {
    usage: 'start [url...]',
    summary: 'run database, web and worker until stopped; add each URL as a seed',
    serves: true,
    load: () => import('./commands/start.ts'),
  },
  {
    usage: 'web',
    summary: 'serve pages and API only',
    serves: true,
    load: () => import('./commands/web.ts'),
  },
  {
    usage: 'worker',
    summary: 'crawl and index only',
    serves: true,
    load: () => import('./commands/worker.ts'),
  },
  {
    usage: 'admin <email>',
    summary: 'print a one-time link that adds this admin or resets their password',
    load: () => import('./commands/admin.ts'),
  },
]
