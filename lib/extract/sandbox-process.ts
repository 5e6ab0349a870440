import { isMainThread, Worker, workerData } from 'node:worker_threads'
import type { Resource } from './page.ts'
import type { Reply } from './sandbox.ts'

const WATCH_INTERVAL_MS = 50

async function answer(resource: Resource): Promise<Reply> {
  try {
    const { readDocument } = await import('./document.ts')
    return { page: await readDocument(resource) }
  } catch (error) {
    const { reason, message } = error as Exclude<Reply, { page: unknown }>
    return { reason, message }
  }
}

if (isMainThread) {
  // A parser may never yield, so a second thread watches the memory, and that the parent still lives.
  const workerData = { bytes: Number(process.argv[2]) * 2 ** 20, parent: process.ppid }
  new Worker(new URL(import.meta.url), { workerData }).unref()
  process.on('message', async (resource: Resource) => process.send?.(await answer(resource)))
  // pdf.js leaves some of its promises unwatched when a file is damaged; the read fails by itself.
  process.on('unhandledRejection', () => {})
} else {
  setInterval(() => {
    const isOrphan = process.ppid !== workerData.parent
    if (isOrphan || process.memoryUsage.rss() > workerData.bytes) process.kill(process.pid, 'SIGKILL')
  }, WATCH_INTERVAL_MS)
}
