import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join, normalize } from 'node:path'
import { onCleanUp } from './cleanup.ts'

/** Bodies or handlers by path. The object may be changed while it is served. */
export type Pages = Record<string, string | Buffer | RequestListener>

export interface Site {
  /** Ends in a slash. */
  url: string
  /** The path and query of every request so far. */
  requests: string[]
  close(): Promise<void>
}

const TYPES: Record<string, string> = {
  '': 'text/html',
  '.html': 'text/html',
  '.htm': 'text/html',
  '.txt': 'text/plain',
  '.xml': 'application/xml',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
}

async function readFrom(folder: string, path: string): Promise<Buffer> {
  const file = path.endsWith('/') ? `${path}index.html` : path
  return readFile(join(folder, normalize(decodeURIComponent(file))))
}

/** Serves a folder, or the given pages, on a free loopback port. */
export async function serveSite(source: string | Pages): Promise<Site> {
  const requests: string[] = []
  const server = createServer(async (request, response) => {
    const target = request.url ?? '/'
    const [path] = target.split('?')
    requests.push(target)
    const page =
      typeof source === 'string'
        ? await readFrom(source, path).catch(() => undefined)
        : (source[target] ?? source[path])
    if (typeof page === 'function') return page(request, response)
    if (page === undefined) return response.writeHead(404).end()
    const type = TYPES[extname(path)] ?? 'application/octet-stream'
    const charset = typeof page === 'string' ? '; charset=utf-8' : ''
    response.writeHead(200, { 'content-type': type + charset }).end(page)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  async function close(): Promise<void> {
    server.closeAllConnections()
    await new Promise((resolve) => server.close(resolve))
  }
  onCleanUp(close)
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, requests, close }
}
