import type { Server } from 'node:http'
import { pool } from './reports.ts'

/** Smaller differences in load are noise. */
const IMBALANCE = 0.15
/** A reconnection costs about as much as a search, so this adds 2% while it lasts. */
const CLOSE_ONE_IN = 50

/**
 * A kept-alive connection stays with the process that accepted it. One that is busier than another
 * closes a few, and their clients reconnect to whichever process is free to accept.
 */
export function balanceConnections(server: Server): void {
  let requests = 0
  server.prependListener('request', (_request, response) => {
    if (++requests % CLOSE_ONE_IN === 0 && pool.others.some(({ load }) => load < pool.load - IMBALANCE)) {
      response.setHeader('connection', 'close')
    }
  })
}
