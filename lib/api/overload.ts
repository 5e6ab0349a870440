import type { HookHandlerDoneFunction } from 'fastify'
import type { Api } from './api.ts'
import { pool } from './pool/reports.ts'
import { Problem } from './problem.ts'

/** Past this wait, a refusal that can be retried elsewhere is worth more than an answer. */
const MAX_WAIT_MS = 500
/** Requests held up by a few slow ones, such as the first after a start, are not a crowd. */
const MIN_CROWD = 128
/** Pages render over several turns of the event loop, so they pile up in memory instead. */
const MAX_PAGES_IN_FLIGHT = 256
/** A refusal costs a tenth of a search, so reading this many connections ahead leaves time to search. */
const ACCEPTS_PER_REQUEST = 8

const overloaded = new Problem(503, 'The server is overloaded: try again shortly.', { 'retry-after': '1' })

/**
 * Answers 503 when requests come faster than they are served. A search runs to its end at once, so
 * the others would wait unseen in the kernel. Starting one request in each turn of the event loop
 * lets the loop read them all, and then their wait can be measured.
 */
export function shedOverload(app: Api): void {
  const waiting: { since: number; start: HookHandlerDoneFunction }[] = []
  let accepted = false
  let turnsGivenUp = 0
  let pagesInFlight = 0

  function takeTurn(): void {
    // Node accepts one connection in a turn, so new ones get several turns for each request.
    if (accepted && turnsGivenUp++ < ACCEPTS_PER_REQUEST) {
      accepted = false
      setImmediate(takeTurn)
      return
    }
    turnsGivenUp = 0
    const overdue = performance.now() - MAX_WAIT_MS
    while (waiting.length > MIN_CROWD && waiting[0].since < overdue) waiting.shift()?.start(overloaded)
    const next = waiting.shift()
    if (waiting.length > 0) setImmediate(takeTurn)
    next?.start()
  }

  app.server.on('connection', () => {
    accepted = true
  })
  app.addHook('onRequest', ({ url }, reply, start) => {
    if (url === '/healthz') return start()
    if (!url.startsWith('/api/') && !url.startsWith('/_next/')) {
      if (pagesInFlight >= MAX_PAGES_IN_FLIGHT) return start(overloaded)
      pagesInFlight++
      reply.raw.once('close', () => pagesInFlight--)
    }
    if (waiting.push({ since: performance.now(), start }) === 1) setImmediate(takeTurn)
    else pool.queued = true
  })
}
