import type { AddressInfo } from 'node:net'
import type { Config } from '../config/config.ts'
import { originOf } from '../config/origin.ts'
import type { Context } from '../runtime/context.ts'
import { adminTokenDigest } from './admin-token.ts'
import type { Api } from './api.ts'
import { handOver } from './handover.ts'
import { servePages } from './pages.ts'
import { balanceConnections } from './pool/balance.ts'
import { growWithLoad } from './pool/grow.ts'
import { createServer } from './server.ts'
import { warmUpWhenQuiet } from './warm-up.ts'
import { openWebServices } from './web-services.ts'

/** How long requests under way may delay a stop. */
const DRAIN_MS = 5000
const IDLE_SWEEP_MS = 50
/** For each process. It bounds the memory that waiting clients can take. */
const MAX_CONNECTIONS = 10_000

function listenFailure(error: NodeJS.ErrnoException, { host, port }: Config): Error {
  if (error.code === 'EADDRINUSE') {
    return new Error(`Port ${port} is in use: stop the program that has it, or set PORT.`)
  }
  if (error.code === 'EACCES') return new Error(`This user may not listen on port ${port}: set PORT.`)
  if (error.syscall === 'listen' || error.syscall === 'getaddrinfo') {
    return new Error(`Cannot listen on ${host} (${error.code}): set HOST to an address of this machine.`)
  }
  return error
}

/** The API and the pages, not yet listening. Requests under way are finished when the context closes. */
export async function openWebServer(context: Context): Promise<Api> {
  await context.use(adminTokenDigest)
  handOver(await openWebServices(context))
  const app = await createServer(context)
  servePages(app, context)
  app.server.maxConnections = MAX_CONNECTIONS
  balanceConnections(app.server)
  context.onStop(async () => {
    const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS)
    // A kept-alive connection would otherwise stay open after its last answer.
    const sweeper = setInterval(() => app.server.closeIdleConnections(), IDLE_SWEEP_MS)
    await app.close()
    clearTimeout(deadline)
    clearInterval(sweeper)
  })
  return app
}

/** Serves until the context closes. Returns the address to open. */
export async function listen(context: Context): Promise<string> {
  const { host, port } = context.config
  const app = await openWebServer(context)
  await app.listen({ host, port }).catch((error) => {
    throw listenFailure(error, context.config)
  })
  growWithLoad(context, app.server)
  await warmUpWhenQuiet(context)
  return originOf({ host, port: (app.server.address() as AddressInfo).port })
}
