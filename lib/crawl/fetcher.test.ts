import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib'
import { describe, expect, test, vi } from 'vitest'
import { serveSecurely } from '../../test/crawl/secure-site.ts'
import { onCleanUp } from '../../test/harness/cleanup.ts'
import { serveSite } from '../../test/harness/site.ts'
import { isPublicAddress } from './address-guard.ts'
import { Fetcher, type FetchRequest } from './fetcher.ts'

/** Every name resolves to this machine, but `missing.test`. */
function open(silenceMs = 60_000) {
  const lookups: string[] = []
  const fetcher = new Fetcher({
    userAgent: () => 'Lanshan',
    silenceMs,
    async resolve(name) {
      lookups.push(name)
      if (name === 'missing.test') throw Object.assign(new Error(), { code: 'ENOTFOUND' })
      return [{ address: '127.0.0.1', family: 4 }]
    },
  })
  onCleanUp(() => fetcher.close())
  const get = (url: string, request: Partial<FetchRequest> = {}) =>
    fetcher.fetch({ url, trusted: true, maxBytes: () => 2 ** 20, ...request })
  return { get, lookups }
}

const named = (url: string, name = 'site.test') => url.replace('127.0.0.1', name)

describe('the address guard', () => {
  test.each([
    ...['10.0.0.1', '172.16.0.1', '192.168.1.1', '127.0.0.1', '169.254.1.1', '100.64.0.1', '0.0.0.0'],
    ...['224.0.0.1', '::1', '::', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1', '64:ff9b::a00:1', '2002:a00:1::'],
  ])('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false))

  test.each(['162.105.1.1', '172.32.0.1', '2400:da00::1', '::ffff:162.105.1.1', '64:ff9b::a269:101'])(
    '%s is public',
    (address) => expect(isPublicAddress(address)).toBe(true),
  )

  test.each(['site.test', '127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
    'a stranger that spells a private address as %s is not connected to, though a seed just was',
    async (name) => {
      const site = await serveSite({ '/': 'home' })
      const { get } = open()
      await get(named(site.url))
      await expect(get(named(site.url, name), { trusted: false })).rejects.toMatchObject({
        reason: 'private-address',
      })
      expect(site.requests).toEqual(['/'])
    },
  )
})

describe('connections', () => {
  test('a name is looked up once, and a connection is used again', async () => {
    const ports: unknown[] = []
    const site = await serveSite({
      '/': (request, response) => {
        ports.push(request.socket.remotePort)
        response.end('kept')
      },
      '/close': (_, response) => response.writeHead(200, { connection: 'close' }).end(),
    })
    const { get, lookups } = open()
    await get(`${named(site.url)}close`)
    for (let count = 0; count < 6; count++) await get(named(site.url))
    expect(lookups).toEqual(['site.test'])
    expect(new Set(ports).size).toBeLessThan(3)
  })

  test('a name that does not resolve and a dropped connection each have their reason', async () => {
    const site = await serveSite({ '/': (request) => request.socket.destroy() })
    const { get } = open()
    await expect(get(named(site.url, 'missing.test'))).rejects.toMatchObject({ reason: 'dns' })
    await expect(get(site.url)).rejects.toMatchObject({ reason: 'connection' })
  })

  test('a certificate that nobody vouches for is refused', async () => {
    const { url } = await serveSecurely({ '/': 'secret' })
    await expect(open().get(url)).rejects.toMatchObject({ reason: 'tls' })
  })

  test('a proxy gets all requests but those to loopback and those that the guard refuses', async () => {
    const proxy = await serveSite({ 'http://site.test/a': 'through the proxy' })
    const site = await serveSite({ '/': 'direct' })
    for (const name of ['HTTP_PROXY', 'http_proxy']) vi.stubEnv(name, proxy.url)
    for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, '')
    onCleanUp(() => vi.unstubAllEnvs())
    const { get } = open()
    expect(String((await get('http://site.test/a')).bytes)).toBe('through the proxy')
    expect(String((await get(site.url)).bytes)).toBe('direct')
    await expect(get('http://site.test/b', { trusted: false })).rejects.toMatchObject({
      reason: 'private-address',
    })
    expect(proxy.requests).toEqual(['http://site.test/a'])
  })
})

describe('bodies', () => {
  const encoded = (encoding: string, body: Buffer) =>
    serveSite({ '/': (_, response) => response.writeHead(200, { 'content-encoding': encoding }).end(body) })

  test.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
  ])('%s is unpacked, up to the limit', async (encoding, pack) => {
    const { get } = open()
    expect(String((await get((await encoded(encoding, pack('阑珊'))).url)).bytes)).toBe('阑珊')
    const bomb = await encoded(encoding, pack(Buffer.alloc(2 ** 20 + 1)))
    await expect(get(bomb.url)).rejects.toMatchObject({ reason: 'too-large' })
  })

  test('a body without end is cut off at the limit', async () => {
    const site = await serveSite({
      '/': (_, response) => {
        const more = () => response.write(Buffer.alloc(2 ** 18))
        response.on('drain', more)
        more()
      },
    })
    await expect(open().get(site.url)).rejects.toMatchObject({ reason: 'too-large' })
  })

  test('a server that says nothing, and one that only trickles, time out', async () => {
    const site = await serveSite({
      '/silent': () => {},
      '/trickle': (_, response) => {
        const timer = setInterval(() => response.write('x'), 10)
        response.on('close', () => clearInterval(timer))
      },
    })
    for (const path of ['silent', 'trickle'])
      await expect(open(100).get(site.url + path)).rejects.toMatchObject({ reason: 'timeout' })
  })
})
