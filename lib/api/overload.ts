import type { Api } from './api.ts'
import { Problem } from './problem.ts'

/** Past this wait, a refusal that can be retried elsewhere is worth more than an answer. */
const MAX_WAIT_MS = 500
/** A few slow requests, such as the first after a start, are not a crowd. */
const MIN_CROWD = 64
/** Pages render over several turns of the event loop, so they pile up in memory instead. */
const MAX_PAGES_IN_FLIGHT = 256

const overloaded = new Problem(503, 'The server is overloaded: try again shortly.', { 'retry-after': '1' })

/**
 * Answers 503 when requests come faster than they are served. A search runs to its end at once, so
 * its queue is the rest of the event loop's turn, and a request has waited as long as that is old.
 */
export function shedOverload(app: Api): void {
  let turnStartedAt = 0
  let admittedInTurn = 0
  let pagesInFlight = 0

  function admit(): boolean {
    if (admittedInTurn === 0) {
      turnStartedAt = performance.now()
      setImmediate(() => {
        admittedInTurn = 0
      })
    }
    return ++admittedInTurn <= MIN_CROWD || performance.now() - turnStartedAt < MAX_WAIT_MS
  }

  app.addHook('onRequest', ({ url }, reply, done) => {
    if (url === '/healthz') return done()
    if (!admit()) return done(overloaded)
    if (!url.startsWith('/api/') && !url.startsWith('/_next/')) {
      if (pagesInFlight >= MAX_PAGES_IN_FLIGHT) return done(overloaded)
      pagesInFlight++
      reply.raw.once('close', () => pagesInFlight--)
    }
    done()
  })
}
