import { defineQueue } from '../queue/queue.ts'

/** One turn at a host: lease it, fetch what is due, give it back. */
export const crawlQueue = defineQueue<{ hostId: number }>('crawl')

/** Brings the URLs of edited, removed and recrawled seeds into line, in batches. */
export const reviewQueue = defineQueue<Record<string, never>>('review-seeds')
