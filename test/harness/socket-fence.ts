import dns from 'node:dns/promises'
import { syncBuiltinESMExports } from 'node:module'
import { Socket } from 'node:net'
import { onCleanUp } from './cleanup.ts'

/**
 * Until the test ends, this process connects only to the servers at `urls`, which are given by IP
 * address, and looks up no name. Any other attempt fails at once, and is noted in the list returned.
 */
export function fenceSockets(urls: string[]): string[] {
  const allowed = urls.map((url) => new URL(url).host)
  const refused: string[] = []
  function refuse(target: string): Error {
    refused.push(target)
    return new Error(`The test allows no connection to ${target}.`)
  }

  const { connect } = Socket.prototype
  Socket.prototype.connect = function (this: Socket, ...args: unknown[]) {
    const [first, second] = args.flat() as [{ host?: string; port?: number }, unknown]
    const target = typeof first === 'object' ? `${first.host}:${first.port}` : `${second}:${first}`
    return allowed.includes(target) ? Reflect.apply(connect, this, args) : this.destroy(refuse(target))
  }
  const { lookup } = dns
  dns.lookup = (name: string) => Promise.reject(refuse(name))
  syncBuiltinESMExports()

  onCleanUp(() => {
    Socket.prototype.connect = connect
    dns.lookup = lookup
    syncBuiltinESMExports()
  })
  return refused
}
