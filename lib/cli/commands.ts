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
    usage: 'crawl <url...>',
    summary: 'add seeds, crawl and index them, and exit',
    options: [
      ['--scope <scope>', 'path (the default), host, domain or outward'],
      ['--limit <pages>', 'the most pages to take from each seed'],
    ],
    load: () => import('./commands/crawl.ts'),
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
    usage: 'search <query...>',
    summary: 'print the results of a query; quote one that has operators',
    options: [
      ['--limit <count>', 'how many results (10; at most 100)'],
      ['--offset <count>', 'how many to skip'],
      ['--model <name>', 'bm25 (the default), tfidf, inference or boolean'],
      ['--sort <order>', 'relevance (the default) or date'],
      ['--explain', 'give the parts of each score'],
    ],
    load: () => import('./commands/search.ts'),
  },
  {
    usage: 'eval <folder>',
    summary: 'measure relevance and speed on a collection in the BEIR layout',
    options: [
      ['--model <name>', 'bm25 (the default), tfidf, inference or boolean'],
      ['--split <name>', 'which judgements in qrels/ to use (test)'],
      ['--run <file>', 'also write the rankings there, as trec_eval reads them'],
    ],
    load: () => import('./commands/eval.ts'),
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
  {
    usage: 'analyze <text...>',
    summary: 'print the words, parts of speech, entities and keywords of a text',
    options: [
      ['--method <name>', 'jieba (default), forward, reverse, bidirectional, fewest, full or ngram'],
      ['--max-length <count>', 'the longest word to match, or the n of ngram'],
    ],
    load: () => import('./commands/analyze.ts'),
  },
]
