import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { onCleanUp } from '../harness/cleanup.ts'
import { tempFolder } from '../harness/folder.ts'

const NEW_CERTIFICATE =
  'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert'

/** Serves pages over https on loopback, under a self-signed certificate whose file is `certificate`. */
export async function serveSecurely(pages: Record<string, string>) {
  const cwd = tempFolder()
  execFileSync('openssl', NEW_CERTIFICATE.split(' '), { cwd, stdio: 'pipe' })
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)))
  const server = createServer({ key, cert }, ({ url = '' }, response) =>
    response.writeHead(pages[url] ? 200 : 404, { 'content-type': 'text/html' }).end(pages[url]),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onCleanUp(() => server.close().closeAllConnections())
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    certificate: join(cwd, 'cert'),
  }
}
