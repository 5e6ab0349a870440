import type { AddressInfo } from 'node:net'
import type { Config } from '../config/config.ts'
import type { Context } from '../runtime/context.ts'
import { adminTokenDigest } from './admin-token.ts'
import { handOver } from './handover.ts'
import { servePages } from './pages.ts'
import { createServer } from './server.ts'
import { openWebServices } from './web-services.ts'

/** How long requests under way may delay a stop. */
const DRAIN_MS = 5000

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

function originOf({ address, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}`
  return `http://${address.includes(':') ? `[${address}]` : address}:${port}`
}

/** Serves the API and the pages until the context closes. Returns the address to open. */
export async function listen(context: Context): Promise<string> {
  const { host, port } = context.config
  await context.use(adminTokenDigest)
  handOver(await openWebServices(context))
  const app = await createServer(context)
  servePages(app, context)
  await app.listen({ host, port }).catch((error) => {
    throw listenFailure(error, context.config)
  })
  context.onStop(async () => {
    const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS)
    await app.close()
    clearTimeout(deadline)
  })
  return originOf(app.server.address() as AddressInfo)
}
