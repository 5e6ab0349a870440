import { defineQueue } from '../queue/queue.ts'
import type { Lane } from './lease.ts'

/** A job works one lane until nothing is due. */
export const indexQueue = defineQueue<{ lane: Lane }>('index')
