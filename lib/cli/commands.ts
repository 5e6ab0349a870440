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
  {
    usage: 'import <path...>',
    summary: 'index JSON Lines or WARC files, gzipped or not, or a folder of files',
    options: [['--base-url <url>', "the address at which a folder's files are served"]],
    load: () => import('./commands/import.ts'),
  },
  {
    usage: 'check',
    summary: 'verify every segment, and that index and database agree',
    load: () => import('./commands/check.ts'),
  },
  {
    usage: 'reindex',
    summary: 'rebuild the index from the stored pages while search goes on',
    load: () => import('./commands/reindex.ts'),
  },
  {
    usage: 'extract <file...>',
    summary: 'print what would be indexed of web pages and documents',
    load: () => import('./commands/extract.ts'),
  },
  {
    usage: 'backup <file>',
    summary: 'save everything that cannot be rebuilt, while Lanshan runs or not',
    load: () => import('./commands/backup.ts'),
  },
  {
    usage: 'restore <file>',
    summary: 'load a backup and index its pages',
    options: [['--force', 'replace the data that is there']],
    load: () => import('./commands/restore.ts'),
  },
]
